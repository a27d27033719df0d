"""Discord's markup, and its limit on a message's length."""

import re
import string
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from core.models import Season

LONGEST_CONTENT = 2000
ROOM_FOR_A_LINK = 300
SUPPRESS_EMBEDS = 1 << 2
_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")


def discord_text(name: str) -> str:
    """A name that Discord shows as it is: no Markdown, link, emoji code or mention."""
    return _PUNCTUATION.sub(r"\\\g<0>", " ".join(name.split())).replace("@", "@\N{ZERO WIDTH SPACE}")


def discord_time(moment: datetime) -> str:
    """Discord shows it in each reader's own time zone."""
    return f"<t:{int(moment.timestamp())}:f>"


def discord_link(label: str, path: str) -> str:
    return f"[{label}](<{settings.SITE_URL}{path}>)"


def length(text: str) -> int:
    """In UTF-16 units, which is the strictest way to count characters."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def shortened(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le", errors="replace")[: 2 * max(0, most - 1)].decode("utf-16-le", errors="ignore") + "…"


def lines_that_fit(lines: Iterable[str], most: int = LONGEST_CONTENT) -> list[str]:
    """The first lines that make one message, and at least one."""
    taken: list[str] = []
    for line in lines:
        if taken and length("\n".join([*taken, line])) > most:
            break
        taken.append(shortened(line, most))
    return taken


def lines_and_link(lines: Iterable[str], label: str, path: str) -> str:
    """As many lines as one message takes, and below them the link to the rest."""
    return "\n".join([*lines_that_fit(lines, LONGEST_CONTENT - ROOM_FOR_A_LINK), discord_link(label, path)])


def season_heading(season: Season) -> str:
    return _("**%(season)s, turn %(turn)s**") % {"season": discord_text(season.name), "turn": season.turn}


def message(content: str, mentioned: Iterable[str] = ()) -> dict[str, Any]:
    """Only the users with these Discord ids can be pinged by it, whatever its text holds."""
    users = sorted(set(mentioned))
    allowed = {"parse": [], "users": users} if users else {"parse": []}
    return {"content": shortened(content, LONGEST_CONTENT), "allowed_mentions": allowed, "flags": SUPPRESS_EMBEDS}
