"""A match's two sides, with what the reader may change about them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from battles.matches.models import Match, Offer, Stage
from battles.matches.selectors.advantages import shown_advantages
from battles.matches.selectors.places import LineUpChecks
from battles.models import Seat, Side
from battles.views.words import side_names
from clans.models import Clan, Player
from clans.selectors.relations import relations
from core.actions.refusals import Refusal, refusal_of
from core.models import Season


class Member(NamedTuple):
    seat: Seat
    checked_in: bool
    gone: bool
    removable: bool


@dataclass
class Team:
    side: str
    name: str
    clan: Clan | None
    advantages: list[dict[str, Any]]
    members: list[Member]
    free_places: int = 0
    offers: list[Offer] = field(default_factory=list)
    # For the reader: "play" or "stand_in" if they have a place here, and why they cannot take it now.
    joining: str = ""
    refusal: Refusal | None = None
    managed: bool = False
    candidates: list[Player] = field(default_factory=list)


def teams_of_match(season: Season, match: Match, player: Player | None) -> list[Team]:
    battle = match.battle
    changing = battle.rules.players_line_up and match.stage in (Stage.LINE_UP, Stage.TO_PLAY)
    checks = LineUpChecks(match, relations(season)) if changing and player else None
    offers = list(match.offers.select_related("player__clan")) if changing else []
    clans = {Side.ATTACKER.value: battle.attacking_clan, Side.DEFENDER.value: match.defending_clan}
    teams = []
    for side, name in side_names(battle).items():
        members = [
            Member(
                seat,
                checked_in=battle.running and seat.player_id in match.checked_in,
                gone=battle.running and seat not in match.team(side),
                removable=bool(checks and player and not refusal_of(checks.check_removing, player, seat)),
            )
            for seat in match.seats
            if seat.side == side
        ]
        team = Team(side, name, clans[side], shown_advantages(match, side), members)
        if changing:
            team.free_places = match.team_size - len(match.team(side))
            team.offers = [offer for offer in offers if offer.side == side]
        if checks and player:
            _add_choices(team, checks, player)
        teams.append(team)
    return teams


def _add_choices(team: Team, checks: LineUpChecks, player: Player) -> None:
    place, seated = checks.place_of(player, team.side), [seat.player_id for seat in checks.match.seats]
    if place is None or place.side != team.side:
        return
    offering = any(offer.player_id == player.pk for offer in team.offers)
    if player.pk not in seated and not offering and (team.free_places or place.standing_in):
        team.joining = "stand_in" if place.standing_in else "play"
        team.refusal = refusal_of(checks.check_signing_up, player, team.side)
    team.managed = player.is_officer and not place.standing_in
    if team.managed and team.free_places:
        mates = Player.objects.filter(clan=player.clan_id, is_active=True).exclude(pk__in=[player.pk, *seated])
        team.candidates = [mate for mate in mates.order_by("username_key") if checks.has_room_for_a_match(mate)]
