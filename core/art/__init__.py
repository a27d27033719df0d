"""The site's pictures: clan colours, the names of sprites, and planets drawn from seeds."""

from core.art.colours import CLAN_COLOURS, readable
from core.art.sprites import EMBLEM_COUNT

__all__ = ["CLAN_COLOURS", "EMBLEM_COUNT", "readable"]
