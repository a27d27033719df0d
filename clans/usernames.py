"""What a player may be called."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST_GAME_NAME = 64
LONGEST_NAME = 40
SIGNS = "._-+@'"
# Unicode counts these fillers and selectors as letters or marks, but they show nothing.
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def tidy_username(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed).split())


def validate_username(name: str) -> None:
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValidationError(_("A name has 1 to %(most)s characters."), "name_length", {"most": LONGEST_NAME})
    plain = all(unicodedata.category(char)[0] in "LMN" or char in f" {SIGNS}" for char in name)
    if not plain or _INVISIBLE.search(name) or not any(char.isalnum() for char in name):
        message = _("A name consists of letters or digits of any script, and may also have spaces and %(signs)s")
        raise ValidationError(message, "name_characters", {"signs": " ".join(SIGNS)})


def deleted_username(player_id: int) -> str:
    """Nobody can choose this name, because of its brackets."""
    return f"[deleted {player_id}]"
