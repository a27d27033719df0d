"""What importing a roster would do. It reads the site and changes nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from accounts.services.game_names import game_name_holders
from accounts.services.welcome import unclaimed_players
from clans.models import Player
from core.actions.idempotency import fingerprint
from core.files.tables import Table
from core.text.names import name_key
from organiser.roster.factions import RosterFaction, factions_in
from organiser.roster.reading import Entry, Role, read_roster

# Whoever is reached at these can get into the account, so a roster sets them only on one that nobody has claimed.
WAYS_IN = ("email", "discord_id")


@dataclass
class Change:
    """One row. `player` is None for a new account, and `fields` holds only what differs."""

    entry: Entry
    player: Player | None
    faction: RosterFaction | None
    role: str = ""
    fields: dict[str, str] = field(default_factory=dict)

    @property
    def row_number(self) -> int:
        return self.entry.row.number

    @property
    def moves(self) -> bool:
        if self.faction is None:
            return False
        return self.player is None or self.faction.clan is None or self.player.clan_id != self.faction.clan.pk

    @property
    def changes_role(self) -> bool:
        return bool(self.role) and (self.moves or self.player is None or self.role != self.player.role)

    @property
    def does_something(self) -> bool:
        return self.player is None or self.moves or self.changes_role or bool(self.fields)

    def in_words(self) -> Iterator[str]:
        yield _("new account") if self.player is None else _("has an account")
        if self.faction and self.moves:
            former = self.player and self.player.clan
            sentence = _("moves from %(former)s to %(clan)s") if former else _("joins %(clan)s")
            yield sentence % {"former": former, "clan": self.faction.name}
        if self.changes_role and not (self.moves and self.role == Role.MEMBER):
            yield _("becomes %(role)s") % {"role": Role(self.role).label}
        yield from (f"{column}: {value}" for column, value in self.fields.items())


@dataclass(frozen=True)
class RosterPlan:
    """`data` is kept, so that the import can plan again under the gate."""

    data: bytes
    rows: list[Change]
    factions: list[RosterFaction]
    warnings: list[str]

    @property
    def changes(self) -> list[Change]:
        return [change for change in self.rows if change.does_something]

    @property
    def summary(self) -> str:
        new, changed = sum(change.player is None for change in self.rows), len(self.changes)
        sentence = _("New accounts: %(new)s. Changed: %(changed)s. Unchanged: %(same)s. New factions: %(factions)s.")
        counts = {"new": new, "changed": changed - new, "same": len(self.rows) - changed}
        return sentence % {**counts, "factions": sum(faction.is_new for faction in self.factions)}

    @property
    def print(self) -> str:
        """Differs if the import would do anything else."""
        rows = [
            (it.entry.name, it.player and (it.player.pk, it.player.clan_id), it.role, it.fields) for it in self.changes
        ]
        return fingerprint(self.data, repr(rows), repr([(each.faction, each.is_new) for each in self.factions]))


def plan_roster(data: bytes) -> RosterPlan:
    """Raises `FileError` with all of the table's mistakes."""
    table, entries = read_roster(data)
    factions = factions_in(table, entries)
    faction_of = {entry.row.number: faction for faction in factions for entry in faction.entries}
    named = Player.objects.filter(username_key__in=[name_key(entry.name) for entry in entries]).select_related("clan")
    players = {player.username_key: player for player in named}
    unclaimed = set(unclaimed_players().values_list("pk", flat=True))
    discord_holders = dict(Player.objects.exclude(discord_id="").values_list("discord_id", "username"))
    rows = {}
    for entry in entries:
        change = Change(entry, players.get(name_key(entry.name)), faction_of.get(entry.row.number))
        _check_account(table, change)
        _plan_fields(table, change, change.player is None or change.player.pk in unclaimed, discord_holders)
        rows[entry.row.number] = change
    _check_game_names(table, [change for change in rows.values() if "game_name" in change.fields])
    founders = {founder.clan_id: founder for founder in Player.objects.filter(role=Role.FOUNDER)}
    leaving = {change.player.pk for change in rows.values() if change.player and change.moves}
    for faction in factions:
        sitting = founders.get(faction.clan.pk) if faction.clan else None
        members = [rows[entry.row.number] for entry in faction.entries]
        _plan_roles(table, members, sitting if sitting and sitting.pk not in leaving else None)
    table.require_no_mistakes()
    return RosterPlan(data, list(rows.values()), factions, table.warnings)


def _check_account(table: Table, change: Change) -> None:
    entry, player = change.entry, change.player
    if player and (player.is_ai or player.is_guest):
        table.blame(entry.row, "name", _("that is the name of a guest or an AI player"))
    elif player and not player.is_active:
        table.blame(entry.row, "name", _("that account is closed (%(why)s)") % {"why": player.get_closure_display()})
    if entry.role not in ("", Role.MEMBER) and not (entry.row["clan"] or entry.row["tag"]):
        table.blame(entry.row, "role", _("a role needs a clan in the same row"))


def _plan_fields(table: Table, change: Change, is_nobodys: bool, discord_holders: dict[str, str]) -> None:
    entry, player = change.entry, change.player
    for column in (*WAYS_IN, "game_name"):
        value = getattr(entry, column)
        if not value or value == getattr(player, column, ""):
            continue
        if column in WAYS_IN and not is_nobodys:
            table.warn(entry.row, column, _("the account is in use, so only its owner can change this"))
        elif column == "discord_id" and value in discord_holders:
            cause = _("this Discord id belongs to the account %(name)s") % {"name": discord_holders[value]}
            table.blame(entry.row, column, cause)
        else:
            change.fields[column] = value


def _check_game_names(table: Table, changes: list[Change]) -> None:
    """A name that its holder gives up in the same roster is free."""
    holders, renamed = game_name_holders(), {change.player.username for change in changes if change.player}
    for entry in (change.entry for change in changes):
        if keepers := set(holders[name_key(entry.game_name)]) - renamed:
            table.blame(entry.row, "game_name", _("this name belongs to the account %(name)s") % {"name": min(keepers)})


def _plan_roles(table: Table, members: list[Change], sitting: Player | None) -> None:
    """A faction has one founder: the one who is named, else the present one, else its first officer or row."""
    named = [change for change in members if change.entry.role == Role.FOUNDER]
    for change in named[1:]:
        cause = _("the clan's founder is already in row %(row)d") % {"row": named[0].entry.row.number}
        table.blame(change.entry.row, "role", cause)
    officers = [change for change in members if change.entry.role == Role.OFFICER]
    founder = next(iter(named or ([] if sitting else officers or members)), None)
    for change in members:
        if change is founder:
            change.role = Role.FOUNDER
        elif founder or change.player != sitting:
            change.role = change.entry.role or (Role.MEMBER if change.moves else "")
