"""Editing the galaxy before the start. Each edit is undone unless the result would pass as a galaxy file."""

from django.db.models import Max
from django.utils.translation import gettext as _

from campaign.galaxy.battlefields import MapDealer
from campaign.galaxy.document import LONGEST_NAME
from campaign.galaxy.reading import checked_draft
from campaign.models import LedgerEntry, Link, Planet, Structure
from campaign.selectors.galaxies import galaxy_values
from campaign.services.control import Cause, check_control
from core.actions.current_season import require_season
from core.actions.gate import ALWAYS, PREPARING, action
from core.actions.refusals import Malformed, Refusal
from core.actions.switches import require_enabled
from core.chance import stream
from core.files import FileError
from core.ruleset.campaign import FEWEST_ARTEFACTS
from core.ruleset.structures import Kind


@action(when=PREPARING)
def add_planet(*, name: str, x: float, y: float, neighbour: Planet, system: str = "") -> Planet:
    """It gets a map of its own, a wormhole and a link to `neighbour`, so that it is no island."""
    season = require_season()
    planets = Planet.objects.filter(season=season)
    number = planets.aggregate(last=Max("number"))["last"] + 1
    dealer = MapDealer(planet.map for planet in planets)
    planet_map = dealer.deal(stream(season.seed, "added planet", number), moon=False, least_sites=1)
    planet = Planet.objects.create(
        season=season,
        number=number,
        name=name,
        x=x,
        y=y,
        system=system,
        map_document=planet_map.model_dump(mode="json"),
    )
    Structure.objects.create(season=season, planet=planet, type=Kind.WORMHOLE, kind=Kind.WORMHOLE, site=0)
    add_link(planet=planet, neighbour=neighbour)
    return planet


@action(when=PREPARING)
def edit_planet(
    *, planet: Planet, name: str, x: float, y: float, system: str, moon_of: Planet | None, biome: str, chickens: bool
) -> None:
    planet.name, planet.x, planet.y, planet.system = name, x, y, system
    if chickens:
        require_enabled(require_season().rules, "chickens")
    planet.moon_of, planet.chickens = moon_of, chickens
    planet.map_document = {**planet.map_document, "biome": biome}
    planet.save()
    _require_valid_galaxy()


@action(when=PREPARING)
def remove_planet(*, planet: Planet) -> None:
    """Its links and structures go with it, and its moons become planets."""
    if LedgerEntry.objects.filter(season=planet.season, planet=planet).exists():
        raise Refusal("planet_in_ledger", _("The ledger names %(planet)s, so it must stay."), planet=planet)
    if planet.artefact:
        _require_spare_artefact()
    Planet.objects.filter(pk=planet.pk).delete()
    _require_valid_galaxy()


@action(when=ALWAYS)
def name_external_map(*, planet: Planet, external_map: str) -> None:
    """What the planet's map is called in the game that a referee season is fought in."""
    if len(external_map) > LONGEST_NAME or not external_map.isprintable():
        raise Malformed("invalid_name", _("A name is one line of at most %(most)s characters."), most=LONGEST_NAME)
    planet.external_map = external_map
    planet.save(update_fields=["external_map"])


@action(when=PREPARING)
def add_link(*, planet: Planet, neighbour: Planet) -> Link:
    if planet.pk == neighbour.pk:
        raise Refusal("link_to_itself", _("A link joins two different planets."))
    a, b = sorted((planet.pk, neighbour.pk))
    link, is_new = Link.objects.get_or_create(season=require_season(), a_id=a, b_id=b)
    if not is_new:
        raise Refusal("already_linked", _("These planets are already linked."))
    _require_valid_galaxy()
    return link


@action(when=PREPARING)
def remove_link(*, link: Link) -> None:
    Link.objects.filter(pk=link.pk).delete()
    _require_valid_galaxy()


@action(when=PREPARING)
def add_structure(*, planet: Planet, type_key: str, level: int = 1, site: int | None = None) -> Structure:
    """One that needs a site and names none takes the first that is free."""
    type_ = require_season().rules.structure_types.get(type_key)
    if type_ is None or (type_.kind == Kind.ARTEFACT and not require_season().rules.galaxy.artefacts):
        raise Malformed("unknown_structure", _("This season has no such structure."))
    structure = Structure(season=require_season(), planet=planet, type=type_key, kind=type_.kind)
    _place(structure, level, site)
    if type_.kind == Kind.ARTEFACT:
        _mark_artefact(planet, True)
    return structure


@action(when=PREPARING)
def edit_structure(*, structure: Structure, level: int, site: int | None) -> None:
    _place(structure, level, site)


@action(when=PREPARING)
def remove_structure(*, structure: Structure) -> None:
    if structure.kind == Kind.WORMHOLE:
        raise Refusal("wormhole_stays", _("Every planet keeps its wormhole."))
    if structure.kind == Kind.ARTEFACT:
        _require_spare_artefact()
        _mark_artefact(structure.planet, False)
    Structure.objects.filter(pk=structure.pk).delete()


def _place(structure: Structure, level: int, site: int | None) -> None:
    if structure.kind != Kind.ARTEFACT:
        require_enabled(require_season().rules, "structures")
    others = Structure.objects.filter(planet=structure.planet).exclude(pk=structure.pk)
    free = set(range(len(structure.planet.map.sites))) - set(others.values_list("site", flat=True))
    type_ = structure.type_in(require_season().rules)
    if not 1 <= level <= len(type_.levels):
        raise Refusal("no_such_level", _("The highest level of this structure is %(level)s."), level=len(type_.levels))
    if type_.needs_site and not free:
        raise Refusal("no_free_site", _("%(planet)s has no free site."), planet=structure.planet)
    if site is not None and site not in free:
        listed = ", ".join(map(str, sorted(free)))
        raise Refusal("site_not_free", _("Site %(site)s is not free. These are: %(free)s."), site=site, free=listed)
    structure.level, structure.site = level, min(free) if site is None and type_.needs_site else site
    structure.save()
    _require_valid_galaxy()


def _mark_artefact(planet: Planet, artefact: bool) -> None:
    planet.artefact = artefact
    planet.save(update_fields=["artefact"])
    check_control(require_season(), [planet], Cause.GRANT)


def _require_spare_artefact() -> None:
    if Planet.objects.filter(season=require_season(), artefact=True).count() <= FEWEST_ARTEFACTS:
        message = _("A galaxy has at least %(least)s artefacts. Add one elsewhere first.")
        raise Refusal("too_few_artefacts", message, least=FEWEST_ARTEFACTS)


def _require_valid_galaxy() -> None:
    season = require_season()
    try:
        checked_draft(galaxy_values(season), season.rules)
    except FileError as error:
        raise Refusal("invalid_galaxy", _("That would break the galaxy: %(cause)s"), cause=error) from None
