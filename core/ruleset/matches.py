"""How battles are run when they are matches in another game."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StrictInt

from core.ruleset.modifiers import Quantity
from core.ruleset.values import Positive, Section, Text

LARGEST_TEAM = 8
MINUTES_IN_A_YEAR = 366 * 24 * 60
# What research can change outside the lane battle.
CAMPAIGN_QUANTITIES: tuple[Quantity, ...] = ("mine_income", "build_price", "repair_price", "defence", "hangar_size")

Minutes = Annotated[StrictInt, Field(ge=1, le=MINUTES_IN_A_YEAR)]
TeamSize = Annotated[StrictInt, Field(ge=1, le=LARGEST_TEAM)]


def _as_table(words: Any) -> Any:
    return {"en": words} if isinstance(words, str) else words


# What a structure or project means in the other game, in the organiser's words. One language needs no table.
Advantage = Annotated[Text | None, BeforeValidator(_as_table)]


class MatchRules(Section):
    """The defaults are those of a season that was stored without this table."""

    line_ups: Literal["autohost", "players"] = "autohost"
    reports: Literal["referee", "players"] = "referee"
    team_sizes: Annotated[tuple[TeamSize, ...], Field(min_length=1)] = (1, 2, 3, 4)
    open_matches: Positive = 2
    line_up_minutes: Minutes = 2 * 24 * 60
    play_minutes: Minutes = 7 * 24 * 60
    confirm_minutes: Minutes = 24 * 60
    check_in_minutes: Minutes = 15
    reminder_minutes: Minutes = 6 * 60
    extension_minutes: Minutes = 3 * 24 * 60

    def team_size(self, attackers: int) -> int:
        """The smallest team that seats so many, or else the largest."""
        return min((size for size in self.team_sizes if size >= attackers), default=max(self.team_sizes))
