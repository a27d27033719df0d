"""Ridding a galaxy of what its season has switched off. Each runs inside an action and says how much went."""

from campaign.models import Structure
from campaign.services.captures import release_captures
from core.models import Season
from core.ruleset.structures import FIXTURES


def clear_chickens(season: Season) -> int:
    return season.planets.filter(chickens=True).update(chickens=False)


def clear_structures(season: Season) -> int:
    removed, _by_model = season.structures.exclude(kind__in=FIXTURES).delete()
    release_captures(season.structures.all())
    season.structures.update(level=1, health_percent=Structure.INTACT)
    return removed
