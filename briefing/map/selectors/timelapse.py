"""How control of the galaxy changed over a season."""

import math
from collections import defaultdict

from briefing.map.selectors.galaxy import Document, describe_clans
from campaign.models import ControlChange
from core.models import Season

MOST_FRAMES = 500


def timelapse_document(season: Season) -> Document:
    """Every planet starts neutral. A frame holds those that changed clan since the last; a long season merges turns."""
    step = max(1, math.ceil(season.turn / MOST_FRAMES))
    frames: dict[int, dict[int, int | None]] = defaultdict(dict)
    changes = ControlChange.objects.filter(season=season).order_by("pk")
    for turn, planet, clan in changes.values_list("turn", "planet_id", "clan_id"):
        frames[min(math.ceil(turn / step) * step, season.turn)][planet] = clan
    return {
        "turn": season.turn,
        "frames": [
            {"turn": turn, "changes": [{"planet": planet, "clan": clan} for planet, clan in frame.items()]}
            for turn, frame in frames.items()
        ],
        "clans": describe_clans(clan for frame in frames.values() for clan in frame.values()),
    }
