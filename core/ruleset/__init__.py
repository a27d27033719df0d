"""Every number of the game, validated. Pure: no Django."""

from core.ruleset.loading import brisk, merged, standard
from core.ruleset.schema import Ruleset

__all__ = ["Ruleset", "brisk", "merged", "standard"]
