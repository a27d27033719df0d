"""What a roster's rows say, before the site is asked about them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from accounts.services.game_names import tidy_game_name
from clans import texts
from clans.models import Player
from clans.usernames import tidy_username, validate_username
from core.actions.refusals import Refusal
from core.files.errors import FileError, excerpt
from core.files.formats import text_of
from core.files.tables import NOTHING, Row, Table, read_table
from core.text.names import name_key

MOST_ROWS = 5000
LONGEST_EMAIL = 254
COLUMNS = {
    "name": ("player", "player name", "username", "nickname", "spieler"),
    "clan": ("faction", "team", "clan name", "fraktion"),
    "tag": ("clan tag", "kürzel"),
    "role": ("rolle",),
    "email": ("mail", "email address", "e-mail-adresse"),
    "discord_id": (),
    "game_name": ("in-game name", "ign", "spielname"),
}
Role = Player.Role
ROLES = {
    **dict.fromkeys(("member", "player", "mitglied"), Role.MEMBER),
    **dict.fromkeys(("officer", "offizier"), Role.OFFICER),
    **dict.fromkeys(("founder", "leader", "captain", "gründer"), Role.FOUNDER),
}


@dataclass(frozen=True)
class Entry:
    """A cell that is empty, or wrong, is an empty text here."""

    row: Row
    name: str
    clan: str
    tag: str
    role: str
    email: str
    discord_id: str
    game_name: str


def read_roster(data: bytes) -> tuple[Table, list[Entry]]:
    """The rows' mistakes are in the table, to be told together with those that only the site can find."""
    formats = _("a roster is a CSV table with a `name` column")
    table = read_table(text_of(data, formats), COLUMNS, most_rows=MOST_ROWS)
    if table is None:
        raise FileError(_("no row is a header") + f"; {formats}")
    if not table.rows:
        raise FileError(_("the table has a header and no players"))
    entries = [Entry(row, **{column: _cell(table, row, column) for column in COLUMNS}) for row in table.rows]
    for column in ("name", "discord_id", "game_name"):
        first_rows: dict[str, int] = {}
        for entry in entries:
            value, number = getattr(entry, column), entry.row.number
            if value and (first := first_rows.setdefault(name_key(value), number)) != number:
                cause = _("`%(name)s` is already in row %(row)d") % {"name": excerpt(value), "row": first}
                table.blame(entry.row, column, cause)
    return table, [entry for entry in entries if entry.name]


def _cell(table: Table, row: Row, column: str) -> str:
    if column != "name" and row[column].casefold() in ("", *NOTHING):
        return ""
    try:
        return _CLEANERS[column](row[column])
    except (Refusal, FileError) as error:
        table.blame(row, column, error)
    except ValidationError as error:
        table.blame(row, column, f"`{excerpt(row[column])}`: {error.messages[0]}")
    return ""


def _name(typed: str) -> str:
    if not typed:
        raise FileError(_("the name is missing"))
    if "\n" in typed:
        raise FileError(_("the cell has several lines; give each player a row"))
    validate_username(name := tidy_username(typed))
    return name


def _role(typed: str) -> str:
    if role := ROLES.get(name_key(typed).rstrip(".")):
        return role
    raise FileError(_("`%(role)s` is no role; write `member`, `officer` or `founder`") % {"role": excerpt(typed)})


def _email(typed: str) -> str:
    address = typed.removeprefix("mailto:")
    validate_email(address if len(address) <= LONGEST_EMAIL else "")
    return address


def _discord_id(typed: str) -> str:
    """A spreadsheet keeps 15 digits of a number, so an id that went through one as a number is somebody else's."""
    digits = typed.removeprefix("'").removeprefix("<@").removesuffix(">")
    if re.fullmatch(r"[0-9][.,]?[0-9]*[eE]\+?[0-9]+|[0-9]{15}0{3,5}|[0-9]+[.,]0+", digits):
        cause = _("a spreadsheet has rounded `%(id)s`; format the column as text, and enter the id again")
    elif not re.fullmatch(r"[0-9]{1,20}", digits):
        cause = _("`%(id)s` is no Discord id, which is a number of about 18 digits and not a name")
    else:
        return digits
    raise FileError(cause % {"id": excerpt(typed)})


_CLEANERS: dict[str, Callable[[str], str]] = {
    "name": _name,
    "clan": texts.clean_name,
    "tag": lambda typed: texts.clean_tag(typed.removeprefix("[").removesuffix("]")),
    "role": _role,
    "email": _email,
    "discord_id": _discord_id,
    "game_name": tidy_game_name,
}
