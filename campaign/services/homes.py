"""Handing clans the planets with which they start."""

from collections import Counter, defaultdict
from itertools import cycle

from campaign import ledger
from campaign.models import Asset, Home, Reason
from campaign.selectors.influence import stakes_by_planet
from campaign.selectors.links import link_strengths
from campaign.services.control import Cause, check_control
from clans.selectors.clans import roster
from core.models import Season

# Homes that border on each other raise each other's price. That settles in a few rounds, unless they are a maze.
ROUNDS = 6


def grant_homes(season: Season, clan_id: int | None = None) -> None:
    """Inside an action: give the homes that wait to their clans' members, in turn.

    A clan without members keeps waiting, and meanwhile loses its claim to a planet that another clan takes.
    """
    waiting = Home.objects.filter(season=season, granted=False).select_related("planet").order_by("planet__number")
    homes = list(waiting if clan_id is None else waiting.filter(clan_id=clan_id))
    members = {clan: cycle(found) for clan in {home.clan_id for home in homes} if (found := roster(clan))}
    due = [home for home in homes if home.clan_id in members]
    if not due:
        return
    Home.objects.filter(pk__in=[home.pk for home in due]).update(granted=True)
    free = [home for home in due if home.planet.clan_id is None]
    points = _points_to_hold(season, free)
    grants = [
        ledger.Move(points[home.planet_id], ledger.GALAXY, ledger.purse(next(members[home.clan_id]).pk), home.planet_id)
        for home in free
    ]
    ledger.transfer_many(Asset.INFLUENCE, grants, reason=Reason.START)
    check_control(season, [home.planet for home in free], Cause.GRANT)


def _points_to_hold(season: Season, homes: list[Home]) -> dict[int, int]:
    """A margin above the militia, and above the shadow that a rival's homes will cast at the first turn."""
    margin, clans = season.rules.start.home_influence, {home.planet_id: home.clan_id for home in homes}
    stakes = stakes_by_planet(season, list(clans))
    held = {planet: sum(stake.total for stake in stakes.get(planet, ())) for planet in clans}
    least = {home.planet_id: max(home.planet.militia(season.rules), held[home.planet_id]) for home in homes}
    borders = [
        (source, target, strength)
        for a, b, strength in link_strengths(season)
        if a in clans and b in clans and clans[a] != clans[b]
        for source, target in ((a, b), (b, a))
    ]
    points = {planet: floor + margin for planet, floor in least.items()}
    for _round in range(ROUNDS):
        shadows: dict[int, Counter[int]] = defaultdict(Counter)
        for source, target, strength in borders:
            shadows[target][clans[source]] += int(points[source] * strength)
        for planet, by_rival in shadows.items():
            if (strongest := max(by_rival.values())) >= points[planet]:
                points[planet] = strongest + margin
    return points
