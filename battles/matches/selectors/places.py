"""Who may take a place in a match's line-up, and who may give or take one."""

from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from battles.matches.models import Match, Stage, other_side
from battles.matches.selectors.checks import require_in_time, require_stage
from battles.matches.selectors.pairing import open_matches_by_player
from battles.models import Seat, Side
from clans.models import Player
from clans.relations import Relations
from clans.rights import require_officer
from core.actions.refusals import Forbidden, Refusal


class Place(NamedTuple):
    side: str
    # A stand-in only offers, and an officer of the side decides.
    standing_in: bool


class LineUpChecks:
    def __init__(self, match: Match, relations: Relations) -> None:
        self.match, self.relations = match, relations

    def check_signing_up(self, player: Player, side: str | None = None) -> Place:
        """`side` is a mercenary's choice. Anybody else's follows from their clan."""
        self._require_open()
        place = self.place_of(player, side)
        if place is None or (side and side != place.side):
            raise Forbidden("not_your_match", _("Your clan has no place on that side of this match."))
        self._require_fit(player, place.side)
        if not place.standing_in:
            self._require_room(place.side)
        return place

    def check_naming(self, officer: Player, member: Player) -> str:
        """Returns the side."""
        self._require_open()
        side = self.managed_side(officer)
        offered = any(offer.player_id == member.pk and offer.side == side for offer in self.match.offers.all())
        place = self.place_of(member, side) if member.is_active else None
        if not (place and place.side == side and (member.clan_id == officer.clan_id or offered)):
            message = _("%(player)s is not in your clan, and has not offered to stand in.")
            raise Refusal("not_available", message, player=member)
        self._require_fit(member, side)
        self._require_room(side)
        return side

    def check_removing(self, player: Player, seat: Seat) -> None:
        self._require_open()
        if seat.player_id != player.pk:
            side = self.managed_side(player)
            if side != seat.side or player.clan_id not in (seat.clan_id, self.match.clan_of(side)):
                raise Forbidden("not_your_side", _("Officers can take only their own side's players out."))
        if has_played(self.match, seat):
            raise Refusal("match_under_way", _("Both sides have checked in, so those who did stay in the match."))

    def managed_side(self, officer: Player) -> str:
        require_officer(officer)
        place = self.place_of(officer)
        if place is None or place.standing_in:
            raise Forbidden("not_your_match", _("Your clan has no place on that side of this match."))
        return place.side

    def place_of(self, player: Player, wish: str | None = None) -> Place | None:
        battle, clan = self.match.battle, player.clan_id
        if clan is None:
            defenders_full = len(self.match.team(Side.DEFENDER)) >= self.match.team_size
            attackers_short = len(self.match.team(Side.ATTACKER)) < self.match.team_size
            return Place(wish or (Side.ATTACKER if defenders_full and attackers_short else Side.DEFENDER), True)
        if clan in (battle.attacking_clan_id, battle.controlling_clan_id):
            return Place(Side.ATTACKER if clan == battle.attacking_clan_id else Side.DEFENDER, False)
        if self.relations.friendly(clan, battle.attacking_clan_id):
            return Place(Side.ATTACKER, True)
        if battle.controlling_clan_id is None:
            return Place(Side.DEFENDER, False)
        return Place(Side.DEFENDER, True) if self.relations.friendly(clan, battle.controlling_clan_id) else None

    def has_room_for_a_match(self, player: Player) -> bool:
        return self._open_matches[player.pk] < self.match.rules.open_matches

    @cached_property
    def _open_matches(self) -> dict[int, int]:
        return open_matches_by_player(self.match.battle.season_id or 0)

    def _require_open(self) -> None:
        if not self.match.battle.rules.players_line_up:
            raise Refusal("teams_from_room", _("In this season the teams come from the battle room."))
        require_stage(self.match, Stage.LINE_UP, Stage.TO_PLAY)
        require_in_time(self.match)

    def _require_fit(self, player: Player, side: str) -> None:
        match, clan = self.match, player.clan_id
        if any(seat.player_id == player.pk for seat in match.seats):
            raise Refusal("already_in_match", _("%(player)s is in this match already."), player=player)
        if clan is not None and clan not in (match.battle.attacking_clan_id, match.battle.controlling_clan_id):
            mates, rivals = (self._clans(each) for each in (side, other_side(side)))
            if mates & self.relations.enemies(clan) or any(self.relations.friendly(clan, it) for it in rivals):
                message = _("Partners never play against each other, and clans at war never side by side.")
                raise Refusal("treaty_forbids", message)
        if not self.has_room_for_a_match(player):
            message = _("%(player)s is in as many open matches as the rules allow (%(most)s).")
            raise Refusal("too_many_matches", message, player=player, most=match.rules.open_matches)

    def _require_room(self, side: str) -> None:
        if len(self.match.team(side)) >= self.match.team_size:
            raise Refusal("side_full", _("That side is full. An officer can take somebody out first."))

    def _clans(self, side: str) -> set[int]:
        return set(filter(None, [self.match.clan_of(side), *(seat.clan_id for seat in self.match.team(side))]))


def has_played(match: Match, seat: Seat) -> bool:
    """Leaving a match that has begun would be a way around its loss."""
    return seat.player_id in match.checked_in and len(match.sides_checked_in) == len(Side)
