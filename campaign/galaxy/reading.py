"""Reading a galaxy file of either format."""

from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from campaign.galaxy.checks import check_counts, check_draft, link_place, planet_place
from campaign.galaxy.document import Draft, Galaxy
from campaign.galaxy.planetwars_xml import parse_planetwars_xml
from campaign.galaxy.random_defaults import complete
from core.files import FileError
from core.files.decoding import decode
from core.files.parsing import parse_json
from core.files.schemas import Location, explained, key_path
from core.ruleset import Ruleset


def read_galaxy(data: bytes, *, seed: int, rules: Ruleset) -> Galaxy:
    """The galaxy in our JSON or PlanetWars XML, with what it leaves out dealt from the seed. Raises `FileError`."""
    return complete(checked_draft(_values_in(decode(data)), rules), seed=seed, rules=rules)


def checked_draft(values: dict[str, Any], rules: Ruleset) -> Draft:
    draft = _draft_of(values)
    check_draft(draft, rules)
    return draft


def _values_in(text: str) -> dict[str, Any]:
    first = text.lstrip()[:1]
    if not first:
        raise FileError(_("the file is empty"))
    if first == "<":
        return parse_planetwars_xml(text)
    values = parse_json(text, _check_counts) if first in ("{", "[") or '"planets"' in text else None
    if not isinstance(values, dict):
        raise FileError(_('this is not a galaxy: JSON starts like {"planets": [, and PlanetWars XML like <Galaxy>'))
    return values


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
