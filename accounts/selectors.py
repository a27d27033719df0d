"""What pages and routes show of players."""

from dataclasses import dataclass
from typing import cast

from django.db.models import QuerySet

from clans.models import Player
from clans.selectors.perks import active_perks, perk_slots
from core.ruleset import Ruleset
from core.ruleset.doctrines import DoctrineStyle, Style
from core.ruleset.research import Perk


def listed_players() -> QuerySet[Player]:
    """Everybody but those whom the organiser has yet to approve."""
    return Player.objects.exclude(closure=Player.Closure.PENDING)


@dataclass(frozen=True)
class RankProgress:
    """`earned` of the `needed` XP between this rank and the next. At the highest rank none is needed."""

    rank: int
    earned: int
    needed: int

    @property
    def missing(self) -> int:
        return self.needed - self.earned


def rank_progress(player: Player, rules: Ruleset) -> RankProgress:
    rank = rules.players.rank(player.xp)
    steps = (0, *rules.players.rank_xp)
    floor = steps[rank - 1]
    return RankProgress(rank, player.xp - floor, steps[rank] - floor if rank < len(steps) else 0)


@dataclass(frozen=True)
class CommanderSheet:
    perks: list[Perk]
    free_slots: int
    style: DoctrineStyle


def commander_sheet(player: Player, rules: Ruleset) -> CommanderSheet:
    perks = active_perks(player, rules)
    style = rules.battle.doctrines[cast(Style, player.doctrine_style)]
    return CommanderSheet(perks, perk_slots(player, rules) - len(perks), style)
