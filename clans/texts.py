"""What a clan's name, tag, colour and longer texts may be. Each function returns the form that is stored."""

import re
import unicodedata

from django.utils.translation import gettext as _

from core.actions.refusals import Malformed
from core.art import EMBLEM_COUNT

LONGEST_NAME = 40
SHORTEST_TAG, LONGEST_TAG = 2, 6
LONGEST_DESCRIPTION = 1000
LONGEST_POST = 4000
LONGEST_APPLICATION = 300
COLOUR_PATTERN = r"^#[0-9a-fA-F]{6}$"

# Controls, lone surrogates, and the marks that reverse the text around a name.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
# Unicode counts these as letters or symbols, but they draw nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def clean_name(name: str) -> str:
    name = " ".join(_printable(name).split())
    if len(name) > LONGEST_NAME or not any(_is(char, "LNPS") for char in name):
        raise Malformed("invalid_name", _("A clan's name has 1 to %(most)s visible characters."), most=LONGEST_NAME)
    return name


def clean_tag(tag: str) -> str:
    tag = _printable(tag)
    # Many scripts write vowels as marks on a letter.
    if not (SHORTEST_TAG <= len(tag) <= LONGEST_TAG and _is(tag[0], "LN") and all(_is(char, "LNM") for char in tag)):
        message = _("A tag has %(least)s to %(most)s letters or digits.")
        raise Malformed("invalid_tag", message, least=SHORTEST_TAG, most=LONGEST_TAG)
    return tag


def clean_colour(colour: str) -> str:
    if not re.fullmatch(COLOUR_PATTERN, colour):
        raise Malformed("invalid_colour", _("Write a colour as # and six hexadecimal digits, such as #4d9fff."))
    return colour.lower()


def clean_emblem(emblem: int) -> int:
    if type(emblem) is not int or not 0 <= emblem < EMBLEM_COUNT:
        raise Malformed("invalid_emblem", _("Emblems are numbered from 0 to %(most)s."), most=EMBLEM_COUNT - 1)
    return emblem


def clean_description(description: str) -> str:
    return clean_text(LONGEST_DESCRIPTION, description)


def clean_post(text: str) -> str:
    if not (text := clean_text(LONGEST_POST, text)):
        raise Malformed("empty_post", _("Write something first."))
    return text


def clean_text(longest: int, text: str) -> str:
    text = _printable(text)
    if len(text) > longest:
        message = _("That text has %(length)s characters; the limit is %(most)s.")
        raise Malformed("text_too_long", message, length=len(text), most=longest)
    return text


def _printable(text: str) -> str:
    text = re.sub("\r\n?", "\n", text).strip()
    require_printable(text)
    return unicodedata.normalize("NFC", text)


def require_printable(text: str) -> None:
    if found := _UNPRINTABLE.search(text):
        message = _("The text contains the control character U+%(code)s. Remove it.")
        raise Malformed("control_character", message, code=f"{ord(found[0]):04X}")


def _is(char: str, categories: str) -> bool:
    return unicodedata.category(char)[0] in categories and char not in _BLANKS
