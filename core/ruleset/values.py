"""The validated values that rulesets and modifiers are made of."""

from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StrictInt

LARGEST = 10**9

Count = Annotated[StrictInt, Field(ge=0, le=LARGEST)]
Positive = Annotated[StrictInt, Field(ge=1, le=LARGEST)]
Percent = Annotated[StrictInt, Field(ge=0, le=100)]
Number = Annotated[float, Field(strict=True, ge=-LARGEST, le=LARGEST, allow_inf_nan=False)]
Factor = Annotated[float, Field(strict=True, ge=0, le=1000, allow_inf_nan=False)]
Share = Annotated[float, Field(strict=True, ge=0, le=1, allow_inf_nan=False)]
Key = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,39}$")]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Text(Section):
    """A text in each of the site's languages. Without German, the English stands in."""

    en: Annotated[str, Field(min_length=1, max_length=500)]
    de: Annotated[str, Field(max_length=500)] = ""

    def translated(self, language: str | None) -> str:
        return self.de if self.de and (language or "").startswith("de") else self.en


@lru_cache(maxsize=4096)
def exact(number: float) -> Fraction:
    """The number as its author wrote it: 1.1 is eleven tenths, not the nearest binary fraction."""
    return Fraction(str(number))
