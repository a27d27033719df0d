"""A match's seats, and what follows from who is in them."""

from django.db.models import F

from battles.engine import SIDES, CommanderSetup
from battles.matches.models import Match
from battles.matches.selectors.advantages import find_advantages
from battles.models import Seat, Side
from battles.rules.rewards import gift_percent
from campaign.models import Fleet
from campaign.rules.control import clan_totals, lead
from campaign.selectors.influence import stakes_by_planet
from campaign.selectors.technology import Technologies
from clans.models import Player
from clans.selectors.relations import relations
from core.models import Season


def seat_player(season: Season, match: Match, player: Player, side: str) -> None:
    """The seat is not `engaged`, since a player may be in several matches at once."""
    battle, clan, treaties, seats = match.battle, player.clan_id, relations(season), match.seats
    planet = battle.planet_id or 0
    leader, margin = lead(clan_totals(stakes_by_planet(season, [planet])[planet]))
    seat = Seat.objects.create(
        battle=battle,
        player=player,
        side=side,
        autopilot=False,
        clan_id=clan,
        rating=player.rating,
        technologies=len(Technologies(season, treaties).available(clan)),
        lead=margin if clan == leader else 0,
        gift_percent=gift_percent(battle.rules.influence, treaties, clan, battle.controlling_clan_id),
    )
    seats.append(seat)


def unseat(match: Match, seat: Seat) -> None:
    match.seats.remove(seat)
    match.checked_in = [player for player in match.checked_in if player != seat.player_id]
    seat.delete()


def note_teams(season: Season, match: Match) -> None:
    """After a change to the line-up: who leads the defence, whose ships are spent, and who commands."""
    battle = match.battle
    if battle.controlling_clan_id is None:
        leader = next((seat.clan_id for seat in match.team(Side.DEFENDER) if seat.clan_id), None)
        if leader != match.defending_clan_id:
            match.defending_clan_id = leader
            match.advantages[Side.DEFENDER] = find_advantages(season, match, Side.DEFENDER)
    note_fleets(match)
    _share_out_ships(match)
    battle.setup_document["commanders"] = [
        CommanderSetup(side=side, player=seat.player_id, clan=seat.clan_id).model_dump(mode="json")
        for side in SIDES
        for seat in match.seats
        if seat.side == side
    ]


def note_fleets(match: Match) -> None:
    players = {*match.senders, *(seat.player_id for seat in match.seats)}
    fleets = Fleet.objects.filter(planet=match.battle.planet_id or 0, player__in=players, ships__gt=0)
    # The fleet of one who is just leaving their clan is lost.
    fleets = fleets.filter(clan=F("player__clan"))
    match.fleets = list(fleets.order_by("player").values("player", "clan", "ships", "gate_ships", "arrived_turn"))


def _share_out_ships(match: Match) -> None:
    """The ships of a player who was replaced fight on under a clan mate, so a swap neither saves nor wastes them."""
    for seat in match.seats:
        seat.ships = 0
    for fleet in match.fleets:
        own = (seat for seat in match.seats if seat.player_id == fleet["player"])
        mates = [seat for seat in match.team(Side.ATTACKER) if seat.clan_id == fleet["clan"]]
        if leader := next(own, mates[-1] if mates else None):
            leader.ships += fleet["ships"]
    Seat.objects.bulk_update(match.seats, ["ships"])
