"""Which faction each row of a roster means."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from clans.models import Clan
from clans.services.factions import MOST_FACTIONS, Faction, free_tag
from core.files.errors import FileError, excerpt, misspelling_of
from core.files.tables import Table
from core.text.names import name_key
from organiser.roster.reading import Entry

# A faction of one whose name is close to that of a faction this large is probably a slip of the finger.
SURELY_MEANT = 3


@dataclass(eq=False)
class RosterFaction:
    """`clan` is the site's clan of that name, which may have dissolved."""

    name: str
    clan: Clan | None
    tag: str = ""
    entries: list[Entry] = field(default_factory=list)

    @property
    def is_new(self) -> bool:
        return self.clan is None or self.clan.dissolved_at is not None

    @property
    def is_retagged(self) -> bool:
        return self.clan is not None and self.tag != self.clan.tag

    @property
    def faction(self) -> Faction:
        return Faction(self.name, self.tag)


def factions_in(table: Table, entries: list[Entry]) -> list[RosterFaction]:
    """A row names its faction by name or by tag. Mistakes go to the table."""
    clans = list(Clan.objects.all())
    stored = {clan.tag_key: clan for clan in clans if not clan.dissolved_at} | {clan.name_key: clan for clan in clans}
    tagged = {name_key(entry.tag): entry.clan for entry in entries if entry.clan and entry.tag}
    found: dict[str, RosterFaction] = {}
    for entry in entries:
        if not (typed := entry.clan or entry.tag):
            continue
        key = name_key(typed)
        if not (entry.clan and (entry.tag or key in found)) and key in tagged:
            key = name_key(typed := tagged[key])
        clan = stored.get(key)
        if clan is None and not entry.clan and key not in tagged and typed == entry.tag:
            table.blame(entry.row, "tag", _("no row gives a clan with the tag `%(tag)s`") % {"tag": excerpt(typed)})
            continue
        key, name = (clan.name_key, clan.name) if clan else (key, typed)
        found.setdefault(key, RosterFaction(name, clan)).entries.append(entry)
        if len(found) > MOST_FACTIONS:
            raise FileError(_("a season has at most %(most)s factions") % {"most": MOST_FACTIONS})
    factions = list(found.values())
    _settle_tags(table, factions, {clan.tag_key: clan.name for clan in clans})
    large = {faction.name.lower(): faction.name for faction in factions if len(faction.entries) >= SURELY_MEANT}
    for faction in factions:
        row = faction.entries[0].row
        if faction.clan and faction.clan.is_ai and not faction.is_new:
            table.blame(row, "clan", _("%(clan)s is an AI clan") % {"clan": faction.name})
        elif faction.is_new and len(faction.entries) == 1 and (meant := misspelling_of(faction.name, large)):
            remark = _("`%(name)s` becomes a faction of its own; did you mean `%(other)s`?")
            table.warn(row, "clan", remark % {"name": faction.name, "other": large[meant]})
    return factions


def _settle_tags(table: Table, factions: list[RosterFaction], holders: dict[str, str]) -> None:
    """`holders` gives the name of each tag's clan."""
    for faction in factions:
        for entry in (entry for entry in faction.entries if entry.tag):
            key = name_key(entry.tag)
            if faction.tag and key != name_key(faction.tag):
                cause = _("an earlier row gives %(clan)s the tag `%(tag)s`")
                table.blame(entry.row, "tag", cause % {"clan": faction.name, "tag": faction.tag})
            elif holders.setdefault(key, faction.name) != faction.name:
                cause = _("the tag `%(tag)s` belongs to %(clan)s")
                table.blame(entry.row, "tag", cause % {"clan": holders[key], "tag": entry.tag})
            else:
                faction.tag = faction.tag or entry.tag
    for faction in factions:
        faction.tag = faction.tag or (faction.clan.tag if faction.clan else free_tag(faction.name, set(holders)))
        holders[name_key(faction.tag)] = faction.name
