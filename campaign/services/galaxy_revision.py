"""Changing many planets at once before the start: the editor's save, and dealing homes."""

import hashlib

from django.utils.translation import gettext as _

from campaign import events
from campaign.galaxy import Galaxy, galaxy_json
from campaign.galaxy.edits import Edits, edited
from campaign.galaxy.homes import deal_homes
from campaign.models import Backdrop, Home, LedgerEntry, Link, Planet, Structure
from campaign.selectors.galaxies import galaxy_of
from campaign.services.backdrops import remove_backdrop, set_backdrop
from campaign.services.galaxies import planet_fields, store_homes, store_structures
from clans.selectors.clans import living_clans
from core.actions.gate import PREPARING, action
from core.actions.refusals import Refusal
from core.events import record
from core.files import FileError
from core.models import Season


def galaxy_version(galaxy: Galaxy) -> str:
    return hashlib.blake2b(galaxy_json(galaxy).encode(), digest_size=8).hexdigest()


@action(when=PREPARING)
def save_galaxy_edits(*, season: Season, edits: Edits, version: str, webp: bytes | None = None) -> None:
    """`version` is that of the galaxy that was edited, and `webp` a new backdrop."""
    before = galaxy_of(season)
    if version != galaxy_version(before):
        message = _("Somebody changed the galaxy meanwhile. Your changes now lie over theirs: look, and save again.")
        raise Refusal("galaxy_changed", message)
    try:
        after, frame = edited(before, edits, seed=season.seed, rules=season.rules)
    except FileError as error:
        raise Refusal("invalid_galaxy", _("That would break the galaxy: %(cause)s"), cause=error) from None
    _revise(season, before, after)
    if frame is None:
        remove_backdrop(season=season)
    elif webp:
        set_backdrop(season=season, webp=webp, frame=frame)
    else:
        Backdrop.objects.filter(season=season).update(**frame._asdict())


@action(when=PREPARING)
def deal_season_homes(*, season: Season, planets_each: int, seed: int) -> None:
    """Replace all starting owners: every clan gets homes, dealt from `seed`."""
    before, clans = galaxy_of(season), [clan.name for clan in living_clans()]
    if not clans:
        raise Refusal("no_clans", _("There is no faction yet. Import a roster, or create one."))
    try:
        after = deal_homes(before, clans, planets_each=planets_each, seed=seed, rules=season.rules)
    except FileError as error:
        raise Refusal("invalid_galaxy", _("That would break the galaxy: %(cause)s"), cause=error) from None
    _revise(season, before, after)


def _revise(season: Season, before: Galaxy, after: Galaxy) -> None:
    """Write what differs. A planet's id in both is its number."""
    old, new = ({planet.id: planet for planet in galaxy.planets} for galaxy in (before, after))
    gone = Planet.objects.filter(season=season, number__in=old.keys() - new.keys())
    if entry := LedgerEntry.objects.filter(season=season, planet__in=gone).first():
        raise Refusal("planet_in_ledger", _("The ledger names %(planet)s, so it must stay."), planet=entry.planet)
    gone.delete()

    changed = [planet for number, planet in new.items() if planet != old.get(number)]
    Planet.objects.bulk_create(
        [Planet(season=season, number=planet.id, **planet_fields(planet)) for planet in changed],
        update_conflicts=True,
        unique_fields=["season", "number"],
        update_fields=list(planet_fields(after.planets[0])),
    )
    ids = dict(Planet.objects.filter(season=season).values_list("number", "pk"))
    rebuilt = [planet for planet in changed if planet.id not in old or planet.structures != old[planet.id].structures]
    Structure.objects.filter(planet__in=[ids[planet.id] for planet in rebuilt]).delete()
    store_structures(season, rebuilt, ids)

    wanted = {(min(ids[a], ids[b]), max(ids[a], ids[b])) for a, b in after.links}
    stored = {(a, b): pk for pk, a, b in Link.objects.filter(season=season).values_list("pk", "a_id", "b_id")}
    Link.objects.filter(pk__in=[stored[pair] for pair in stored.keys() - wanted]).delete()
    Link.objects.bulk_create(Link(season=season, a_id=a, b_id=b) for a, b in sorted(wanted - stored.keys()))

    Home.objects.filter(season=season).delete()
    clans = {clan.name: clan for clan in living_clans()}
    if unknown := {planet.owner for planet in after.planets} - {"", *clans}:
        raise Refusal("unknown_owner", _("There is no clan “%(name)s”."), name=min(unknown))
    store_homes(season, {ids[planet.id]: clans[planet.owner] for planet in after.planets if planet.owner})
    record(events.MAP_CHANGED)
