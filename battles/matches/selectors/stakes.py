"""What an open match is played for."""

from copy import copy
from typing import NamedTuple

from battles.matches.models import Match
from battles.models import Side
from battles.rules import rewards
from battles.services.rewards import work_out_xp_and_rating
from campaign.rules.control import clan_totals, points_to_take
from campaign.selectors.influence import stakes_by_planet
from core.models import Season


class Stakes(NamedTuple):
    # The influence that each side would gain by winning, with the teams as they are.
    gains: dict[str, int]
    ships: int
    loss: int
    # What the attacking clan would still lack for control after a win; 0 takes the planet.
    still_to_take: int


def stakes_of(season: Season, match: Match) -> Stakes:
    battle, rules, planet = copy(match.battle), match.battle.rules.influence, match.battle.planet
    assert planet
    totals = clan_totals(stakes_by_planet(season, [planet.pk])[planet.pk])
    gains = dict.fromkeys(Side.values, 0)
    for battle.winner in Side.values:
        seats = [copy(seat) for seat in match.seats]
        work_out_xp_and_rating(battle, seats)
        for seat in (seat for seat in seats if seat.side == battle.winner):
            gain = rewards.gain(rules, xp=seat.xp, technologies=seat.technologies, lead=seat.lead, ships=seat.ships)
            gains[seat.side] += gain.total
            if seat.side == Side.ATTACKER and seat.clan_id:
                totals[seat.clan_id] += gain.total
    ships = sum(fleet["ships"] for fleet in match.fleets)
    missing = points_to_take(totals, battle.attacking_clan_id, militia=planet.militia(battle.rules))
    return Stakes(gains, ships, ships * rules.loss_per_ship, missing)
