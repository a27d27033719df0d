"""A galaxy as a spreadsheet's table, turned into a draft."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from pydantic import ValidationError

from campaign.galaxy.checks import check_counts, structure_mistakes
from campaign.galaxy.document import MAX_PLANETS, MIN_PLANETS, Draft, DraftPlanet, GalaxyStructure
from campaign.galaxy.geometry import Fit
from campaign.galaxy.placing import Pair, places_and_links
from campaign.galaxy.web import Web
from core.chance import stream
from core.files.decimals import column_numbers
from core.files.errors import FileError, Suggestions, excerpt
from core.files.schemas import explained
from core.files.tables import NOTHING, Row, Table, read_table
from core.ruleset import Ruleset
from core.text.names import name_key

COLUMNS = {
    "name": ("planet", "planet name"),
    "x": (),
    "y": (),
    "links": ("link", "neighbours", "neighbors", "connections", "verbindungen", "nachbarn"),
    "owner": ("faction", "clan", "besitzer", "fraktion"),
    "map": ("external_map", "karte"),
    "structures": ("structure", "buildings", "gebäude"),
}
NOBODY = (*NOTHING, "neutral")
MARGIN = 0.04
DECIMALS = 6
NAMED_IN_AN_ISLAND = 5
_LEVEL = re.compile(r"(.*?):? \(?(?:level |stufe )?([0-9]{1,3})\)?")


class GalaxyTable(NamedTuple):
    draft: Draft
    warnings: list[str]
    # From the table's own unit to the galaxy's, if it has one.
    fit: Fit | None


def parse_galaxy_table(text: str, *, seed: int, rules: Ruleset) -> GalaxyTable | None:
    """None if the text is no table. Raises `FileError` with all of its mistakes."""
    table = read_table(text, COLUMNS, most_rows=MAX_PLANETS)
    if table is None:
        return None
    indices = _indices_by_name(table)
    planets = list(_planets(table, rules))
    stated, links = _places(table), _links(table, indices)
    if not table.mistakes:  # A misspelt link would also be told as an island.
        _check_islands(table, links)
    table.require_no_mistakes()
    if len(planets) < MIN_PLANETS:
        cause = _("a galaxy needs at least %(least)d planets, and the file has %(count)d")
        raise FileError(cause % {"least": MIN_PLANETS, "count": len(planets)})

    owners = [name_key(planet.owner) for planet in planets]
    places, links = places_and_links(stated, links, owners, stream(seed, "table"))
    in_our_unit = len(stated) == len(places) and all(0 <= at.real <= 1 and 0 <= at.imag <= 1 for at in places)
    fit = Fit() if in_our_unit else Fit.around(places, MARGIN)
    placed = [
        planet.model_copy(update={"x": round(place.real, DECIMALS), "y": round(place.imag, DECIMALS)})
        for planet, place in zip(planets, map(fit, places), strict=True)
    ]
    draft = Draft(planets=placed, links=[(a + 1, b + 1) for a, b in links])
    return GalaxyTable(draft, table.warnings, fit if stated and not in_our_unit else None)


def _indices_by_name(table: Table) -> dict[str, int]:
    indices: dict[str, int] = {}
    for index, row in enumerate(table.rows):
        if not (key := name_key(row["name"])):
            table.blame(row, "name", _("the name is missing"))
        elif indices.setdefault(key, index) != index:
            cause = _("`%(name)s` is already in row %(row)d")
            table.blame(row, "name", cause % {"name": excerpt(row["name"]), "row": table.rows[indices[key]].number})
    return indices


def _planets(table: Table, rules: Ruleset) -> Iterator[DraftPlanet]:
    types = {
        name_key(word.replace("_", " ")): key
        for key, type_ in rules.structure_types.items()
        for word in (type_.name.de, type_.name.en, key)
    }
    suggestions = Suggestions(types)
    for number, row in enumerate(table.rows, 1):
        planet = DraftPlanet(id=number, x=0, y=0, structures=_structures(table, row, types, suggestions))
        for cause in structure_mistakes(planet, rules):
            table.blame(row, "structures", cause)
        texts = {
            "name": row["name"],
            "owner": "" if row["owner"].casefold() in NOBODY else row["owner"],
            "external_map": "" if row["map"].casefold() in NOTHING else row["map"],
        }
        try:
            yield DraftPlanet.model_validate(dict(planet) | texts)
        except ValidationError as error:
            column = str(error.errors()[0]["loc"][0]).removeprefix("external_")
            table.blame(row, column, explained(error, DraftPlanet, lambda location: ""))


def _structures(
    table: Table, row: Row, types: dict[str, str], suggestions: Suggestions
) -> list[GalaxyStructure] | None:
    if not row["structures"]:
        return None
    structures = []
    for word in (name_key(each.replace("_", " ")) for each in re.split(r"[,;\n]", row["structures"])[:50]):
        levelled = None if word in types else _LEVEL.fullmatch(word[:100])
        name, level = (levelled[1], int(levelled[2])) if levelled else (word, 1)
        if not name or name in NOTHING:
            continue
        if name in types and level:
            structures.append(GalaxyStructure(type=types[name], level=level))
        else:
            cause = _("unknown structure type `%(type)s`") % {"type": excerpt(word)}
            table.blame(row, "structures", suggestions.add_to(cause, name))
    return structures


def _places(table: Table) -> dict[int, complex]:
    numbers, holders = column_numbers(table, ("x", "y")), dict[complex, int]()
    for index, row in enumerate(table.rows):
        if bool(row["x"]) != bool(row["y"]):
            table.blame(row, "y" if row["x"] else "x", _("a position needs both x and y, or neither"))
        elif (row.number, "x") in numbers and (row.number, "y") in numbers:
            place = complex(numbers[row.number, "x"], numbers[row.number, "y"])
            if holders.setdefault(place, index) != index:
                cause = _("the planet in row %(row)d has the same position")
                table.blame(row, "x", cause % {"row": table.rows[holders[place]].number})
    return {index: place for place, index in holders.items()}


def _links(table: Table, indices: dict[str, int]) -> list[Pair]:
    links: dict[Pair, None] = {}
    suggestions, named = Suggestions(row["name"] for row in table.rows), 0
    for index, row in enumerate(table.rows):
        for name in _names_in(row["links"], indices):
            named += 1
            check_counts(planets=0, links=max(len(links), named // 2))  # Each may be listed from both ends.
            other = indices.get(name_key(name))
            if other == index:
                table.blame(row, "links", _("a planet cannot be linked to itself"))
            elif other is not None:
                links[min(index, other), max(index, other)] = None
            elif name.casefold() not in NOTHING:
                cause = _("`%(name)s` is not a planet in the file") % {"name": excerpt(name)}
                table.blame(row, "links", suggestions.add_to(cause, name))
    return sorted(links)


def _names_in(cell: str, known: dict[str, int]) -> Iterator[str]:
    """A comma parts two names, unless it belongs to one."""
    for part in re.findall(r"[^;\n]+", cell):
        pieces = [piece for piece in reversed(part.split(",")) if piece.strip()]
        while pieces:
            name = pieces.pop()
            if pieces and name_key(f"{name},{pieces[-1]}") in known:
                name += f",{pieces.pop()}"
            yield name.strip()


def _check_islands(table: Table, links: list[Pair]) -> None:
    """A planet with no link at all gets some dealt. A group that is linked only within itself is a mistake."""
    if not links:
        return
    for island in Web(links).islands(range(len(table.rows)))[1:]:
        rows = [table.rows[index] for index in island]
        if len(rows) == 1:
            table.warn(rows[0], "links", _("the planet has no link, so it is linked to the nearest"))
        else:
            names = [excerpt(row["name"]) for row in rows[:NAMED_IN_AN_ISLAND]] + ["…"] * (
                len(rows) > NAMED_IN_AN_ISLAND
            )
            cause = _("an island: no link connects %(planets)s to the rest") % {"planets": ", ".join(names)}
            table.blame(rows[0], "links", cause)
