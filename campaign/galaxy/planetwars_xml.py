"""The XML of Zero-K's PlanetWars, turned into the values of our JSON."""

import re
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser
from django.utils.translation import gettext as _

from campaign.galaxy.checks import check_counts, link_place
from core.files.errors import FileError, excerpt, line_place
from core.files.limits import MAX_DEPTH, MAX_XML_ELEMENTS, too_deep, too_many_values
from core.files.parsing import described, syntax_error

DECLARATION = re.compile(r"\s*<\?xml\s[^>]*>")
WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")
NUMBER = re.compile(r"[+-]?(?:[0-9]++[.,]?[0-9]*+|[.,][0-9]++)(?:[eE][+-]?[0-9]{1,3})?")


class _LimitedTree:
    """Builds the tree without namespaces, notes each element's line, and stops as soon as a limit is passed."""

    def __init__(self) -> None:
        self.builder = TreeBuilder()
        self.parser: Any = DefusedXMLParser(target=self)
        self.path: list[str] = []
        self.counts = {"planets": 0, "links": 0}

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.path.append(tag.rpartition("}")[2])
        line = self.parser.parser.CurrentLineNumber
        if len(self.path) > MAX_DEPTH:
            raise too_deep(line_place(line))
        if self.path[1:] in (["Planets", "Planet"], ["Links", "Link"]):
            self.counts[self.path[1].lower()] += 1
            check_counts(**self.counts)
        self.builder.start(self.path[-1], {"line": str(line)})

    def end(self, tag: str) -> None:
        self.builder.end(self.path.pop())

    def data(self, text: str) -> None:
        self.builder.data(text)

    def close(self) -> Element:
        return self.builder.close()


def parse_planetwars_xml(text: str) -> dict[str, Any]:
    if text.count("<") - text.count("</") > MAX_XML_ELEMENTS:
        check_counts(planets=text.count("<Planet>"), links=text.count("<Link>"))  # The likelier cause.
        raise too_many_values(MAX_XML_ELEMENTS)
    root = _root_of(text)
    if root.tag != "Galaxy":
        cause = _("this is not a PlanetWars galaxy: it starts with <%(tag)s>, not <Galaxy>")
        raise FileError(cause % {"tag": excerpt(root.tag)}, place=_line(root))
    return {
        "planets": [_planet(element) for element in root.iterfind("Planets/Planet")],
        "links": [_link(element, index) for index, element in enumerate(root.iterfind("Links/Link"))],
    }


def _root_of(text: str) -> Element:
    # The text is decoded already. Its declaration is blanked, which keeps every line and column.
    if declaration := DECLARATION.match(text):
        text = re.sub(r"[^\n]", " ", declaration[0]) + text[declaration.end() :]
    parser = _LimitedTree().parser
    try:
        parser.feed(text)
        return parser.close()
    except ParseError as error:
        line, column = error.position
        raise syntax_error("XML", ErrorString(error.code), text, line, column + 1) from None
    except DefusedXmlException:
        raise FileError(_("the file declares XML entities, which are not allowed; remove its <!DOCTYPE>")) from None


def _planet(planet: Element) -> dict[str, Any]:
    name = _only(planet, "Name")
    return {
        "id": _whole_number(_required(planet, "ID")),
        "name": "" if name is None else "".join(name.itertext()).strip(),
        "x": _number(_required(planet, "Position/X")),
        "y": _number(_required(planet, "Position/Y")),
    }


def _link(link: Element, index: int) -> list[int]:
    ends = link.findall("PlanetIDs/int")
    if len(ends) != 2:
        cause = _("%(link)s needs two <int> in <PlanetIDs>, and has %(count)d")
        raise FileError(cause % {"link": link_place(index), "count": len(ends)}, place=_line(link))
    return [_whole_number(end) for end in ends]


def _only(planet: Element, path: str) -> Element | None:
    found = planet.findall(path)
    if len(found) > 1:
        raise FileError(_("the planet has more than one <%(tag)s>") % {"tag": path}, place=_line(found[1]))
    return found[0] if found else None


def _required(planet: Element, path: str) -> Element:
    element = _only(planet, path)
    if element is None:
        raise FileError(_("the planet has no <%(tag)s>") % {"tag": path}, place=_line(planet))
    return element


def _whole_number(element: Element) -> int:
    return int(_text_like(WHOLE_NUMBER, element, _("<%(tag)s> must be a whole number, not %(value)s")))


def _number(element: Element) -> float:
    # A coordinate is at most 1, so a comma in it can only be a decimal one.
    return float(_text_like(NUMBER, element, _("<%(tag)s> must be a number, not %(value)s")).replace(",", "."))


def _text_like(pattern: re.Pattern[str], element: Element, complaint: str) -> str:
    text = (element.text or "").strip()
    if not pattern.fullmatch(text):
        raise FileError(complaint % {"tag": element.tag, "value": described(text)}, place=_line(element))
    return text


def _line(element: Element) -> str:
    return line_place(int(element.attrib["line"]))
