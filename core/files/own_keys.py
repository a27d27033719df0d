"""Keys that a file's author added for themselves."""

from functools import cache
from typing import Any

from django.utils.translation import gettext as _
from pydantic import BaseModel

from core.files.errors import excerpt, misspelling_of
from core.files.schemas import Location, keys_at

MOST_NAMED = 20
MOST_COMPARED = 2000


def without_own_keys(values: dict[str, Any], model: type[BaseModel]) -> tuple[dict[str, Any], list[str]]:
    """The values without keys that the model lacks, and a warning that names them.

    Letter case is put right. A key that looks like a misspelling of an absent one stays, for the model to refuse.
    """
    dropped: dict[str, None] = {}
    known_at = cache(lambda location: frozenset(keys_at(model, location)))
    misspelt = cache(misspelling_of)

    def cleaned(value: Any, location: Location) -> Any:
        if isinstance(value, list) and known_at((*location, 0)):
            return [cleaned(item, (*location, 0)) for item in value]
        if not isinstance(value, dict) or not (known := known_at(location)):
            return value
        kept, absent = {}, known.difference(value)
        for key, item in value.items():
            if key in known or (key.lower() in absent and key.lower() not in kept):
                kept[key.lower()] = cleaned(item, (*location, key.lower()))
            elif misspelt.cache_info().misses < MOST_COMPARED and misspelt(key, absent):
                kept[key] = item
            else:
                dropped[key] = None
        return kept

    result = cleaned(values, ())
    named = [f"`{excerpt(key)}`" for key in list(dropped)[:MOST_NAMED]] + ["…"] * (len(dropped) > MOST_NAMED)
    return result, [_("These keys are not read: %(keys)s.") % {"keys": ", ".join(named)}] if dropped else []
