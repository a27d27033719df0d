"""The coming turns that a form offers."""

from datetime import datetime

from core.models import Season

TURNS_OFFERED = 60


def turn_choices(season: Season) -> list[tuple[int, datetime]]:
    return list(enumerate(season.upcoming_turns(TURNS_OFFERED), start=season.turn + 1))
