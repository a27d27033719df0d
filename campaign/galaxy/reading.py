"""Reading a galaxy file of any format."""

from functools import partial
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from pydantic import ValidationError

from campaign.galaxy.checks import check_counts, check_draft, link_place, planet_place
from campaign.galaxy.document import Draft, Galaxy
from campaign.galaxy.geometry import Fit
from campaign.galaxy.planetwars_xml import parse_planetwars_xml
from campaign.galaxy.random_defaults import complete
from campaign.galaxy.table import parse_galaxy_table
from core.files import FileError
from core.files.formats import text_of
from core.files.own_keys import without_own_keys
from core.files.parsing import parse_json
from core.files.schemas import Location, explained, key_path
from core.ruleset import Ruleset
from core.ruleset.structures import Kind


class GalaxyFile(NamedTuple):
    galaxy: Galaxy
    warnings: list[str]
    # From the file's own unit to the galaxy's, if it has one.
    fit: Fit | None = None


def read_galaxy(data: bytes, *, seed: int, rules: Ruleset) -> Galaxy:
    """The galaxy in CSV, our JSON or PlanetWars XML, with what it leaves out dealt. Raises `FileError`."""
    return read_galaxy_file(data, seed=seed, rules=rules).galaxy


def read_galaxy_file(data: bytes, *, seed: int, rules: Ruleset) -> GalaxyFile:
    """As `read_galaxy`, with what its author should be told."""
    text, fit, warnings = text_of(data, _formats()), None, list[str]()
    first = text.lstrip()[:1]
    if first == "<":
        draft = checked_draft(parse_planetwars_xml(text), rules)
    elif first in ("{", "[") or '"planets":' in text:
        values, warnings = _json_values(text)
        draft = checked_draft(values, rules)
    elif table := parse_galaxy_table(text, seed=seed, rules=rules):
        draft, warnings, fit = table
    else:
        raise _another_format(_("this is not a galaxy"))
    if not rules.galaxy.artefacts:
        draft = _without_artefacts(draft, warnings)
    return GalaxyFile(complete(draft, seed=seed, rules=rules), warnings, fit)


def checked_draft(values: dict[str, Any], rules: Ruleset) -> Draft:
    draft = _draft_of(values)
    check_draft(draft, rules)
    return draft


def _formats() -> str:
    return _('a galaxy is a CSV table with a `name` column, JSON that starts like {"planets": [, or PlanetWars XML')


def _another_format(cause: str) -> FileError:
    return FileError(f"{cause}; {_formats()}")


def _json_values(text: str) -> tuple[dict[str, Any], list[str]]:
    values = parse_json(text, _check_counts)
    if not isinstance(values, dict):
        raise _another_format(_("this is not a galaxy"))
    values, warnings = without_own_keys(values, Draft)
    if not values.keys() - {"format", "links"}:
        raise _another_format(_("this is JSON of another format, with no `planets`"))
    return values, warnings


def _without_artefacts(draft: Draft, warnings: list[str]) -> Draft:
    planets = [
        planet.model_copy(update={"structures": [each for each in planet.structures if each.type != Kind.ARTEFACT]})
        if planet.structures
        else planet
        for planet in draft.planets
    ]
    if planets != draft.planets:
        warnings.append(_("The rules have no artefacts, so those in the file are left out."))
    return Draft(planets=planets, links=draft.links)


def _check_counts(values: Any) -> None:
    lists = {key: values.get(key) if isinstance(values, dict) else None for key in ("planets", "links")}
    check_counts(**{key: len(found) if isinstance(found, list) else 0 for key, found in lists.items()})


def _draft_of(values: dict[str, Any]) -> Draft:
    _check_counts(values)
    try:
        return Draft.model_validate(values)
    except ValidationError as error:
        raise explained(error, Draft, partial(_place, values)) from None


def _place(values: dict[str, Any], location: Location) -> str:
    match location:
        case ("links", int(index), *_rest):
            return link_place(index)
        case ("planets", int(index), *rest):
            return ", ".join(filter(None, (_entry_place(values["planets"][index], index), key_path(tuple(rest)))))
    return key_path(location)


def _entry_place(entry: object, index: int) -> str:
    if isinstance(entry, dict) and type(entry.get("id")) is int:
        name = entry.get("name")
        return planet_place(entry["id"], name if isinstance(name, str) else "")
    return _("entry %(number)d of the planets") % {"number": index + 1}
