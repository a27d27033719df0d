"""Where the fighting is, and where it will be."""

from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, Window

from battles.selectors.room import likely_targets
from briefing.map.selectors.galaxy import ships_by_planet
from campaign.models import Planet
from core.events import visible_events
from core.models import Season
from market.events import BOOK_CHANGED

LISTED = 4
FORECAST_KEPT_SECONDS = 30


class Target(NamedTuple):
    planet: Planet
    # Zero where insurgents would rise.
    ships: int


def battlefields(season: Season) -> list[Planet]:
    """The planets of the newest running battles. Each has `all_battles`, the number of those that are running."""
    fought_over = season.planets.exclude(battle_id=None).annotate(all_battles=Window(Count("pk")))
    return list(fought_over.select_related("clan").order_by("-battle_id")[:LISTED])


def next_targets(season: Season, *, roughly: bool = False) -> list[Target]:
    """`roughly` takes any forecast of the last half minute."""
    planet_ids = _forecast(season, roughly) if season.under_way else []
    planets, ships = season.planets.select_related("clan").in_bulk(planet_ids), ships_by_planet(season, planet_ids)
    return [Target(planets[pk], ships[pk].total()) for pk in planet_ids]


def _forecast(season: Season, roughly: bool) -> list[int]:
    """The autohost's plan is the same for every reader, and a trade that moves no planet leaves it as it is."""
    news = visible_events(None, newsworthy=False).exclude(kind=BOOK_CHANGED.key).order_by("-pk")
    key, latest = f"likely-targets:{season.pk}", news.values_list("pk", flat=True).first() or 0
    kept_for, planet_ids = cache.get(key, (None, []))
    if kept_for is None or (kept_for != latest and not roughly):
        planet_ids = likely_targets(season, LISTED)
        cache.set(key, (latest, planet_ids), FORECAST_KEPT_SECONDS)
    return planet_ids
