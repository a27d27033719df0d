"""Which faction a player may join, or is dealt to, while founding is off."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Q, Sum
from django.utils.translation import gettext as _

from clans.models import Clan, Player
from clans.selectors.clans import living_clans
from core.actions.refusals import Refusal
from core.ruleset import Ruleset


class Strength(NamedTuple):
    """The weakest sorts first."""

    members: int
    ratings: int


def faction_strengths() -> dict[Clan, Strength]:
    """Of the clans that no AI leads."""
    factions = living_clans().filter(temperament="")
    counted = factions.annotate(size=Count("members"), ratings=Sum("members__rating", default=0))
    return {clan: Strength(clan.size, clan.ratings) for clan in counted}


def deal_evenly(players: Iterable[Player], strengths: Mapping[Clan, Strength]) -> list[tuple[Player, Clan]]:
    """The best first, each to the smallest faction, and among those to the one whose ratings add up to least."""
    growing, dealt = dict(strengths), []
    for player in sorted(players, key=lambda player: (-player.rating, player.username_key)):
        clan = min(growing, key=growing.__getitem__)
        growing[clan] = Strength(growing[clan].members + 1, growing[clan].ratings + player.rating)
        dealt.append((player, clan))
    return dealt


class Placement:
    """Checks any number of clans for one player. It reads the factions once, and only if founding is off."""

    def __init__(self, rules: Ruleset, player: Player) -> None:
        self.rules, self.player = rules, player

    def check(self, clan: Clan) -> None:
        rules = self.rules.clans
        if rules.founding or self.player.is_ai:
            return
        if rules.placement == "roster":
            raise Refusal("placed_by_organiser", _("In this season the organiser places the players."))
        strengths = self._strengths
        if clan not in strengths:
            raise Refusal("not_a_faction", _("In this season you can join only a faction."))
        rivals = (other for other in strengths if other == clan or other.pk not in self._shut)
        weakest = min(rivals, key=strengths.__getitem__)
        if rules.placement == "dealt" and weakest != clan:
            raise Refusal("dealt_elsewhere", _("Players are dealt to the factions. Yours is %(other)s."), other=weakest)
        if strengths[weakest].members < strengths[clan].members:
            message = _("%(clan)s is ahead in numbers. Join a smaller faction, such as %(other)s.")
            raise Refusal("faction_ahead", message, clan=clan, other=weakest)

    @cached_property
    def _strengths(self) -> dict[Clan, Strength]:
        return faction_strengths()

    @cached_property
    def _shut(self) -> set[int]:
        """The factions that the player cannot simply walk into. They hold no other back, or all would be shut."""
        guarded = ~Q(password="") | Q(takes_applications=True) | Q(kicks__player=self.player)
        shut = set(living_clans().filter(guarded).values_list("pk", flat=True))
        beginner_below = self.rules.players.rank_xp[0]
        if self.player.xp >= beginner_below:
            counted = living_clans().annotate(old_hands=Count("members", filter=Q(members__xp__gte=beginner_below)))
            shut.update(counted.filter(old_hands__gte=self.rules.clans.max_experienced).values_list("pk", flat=True))
        return shut
