"""When two names count as the same, and how a player's is shown."""

import re
import unicodedata

from django.utils.translation import gettext as _

_DELETED = re.compile(r"\[deleted (\d+)\]")


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, Unicode form, spacing or invisible characters."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join("".join(char for char in folded if unicodedata.category(char) != "Cf").split())


def shown_name(username: str) -> str:
    """The name itself, or for a deleted account its stand-in in the reader's language."""
    deleted = _DELETED.fullmatch(username)
    return _("[deleted %(id)s]") % {"id": deleted[1]} if deleted else username
