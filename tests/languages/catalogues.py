"""A language's .po and .mo files, and what can be wrong with a translation."""

import hashlib
import io
import re
from collections import Counter
from datetime import UTC, datetime

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from tests.languages.sources import ROOT

HEADER = "# PlanetWars. Model-translated; docs/developers/languages.md has the glossary and how to update this file."
# A fixed date keeps an update that changes no text from changing the files.
DATE = datetime(2026, 1, 1, tzinfo=UTC)
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|\{\w*\}")
# Percent signs, tags, entities and `code` must come through exactly as often as the English has them.
MARKUP = re.compile(r"%%|%(?!\()|</?[A-Za-z!%][^<>]*>|[<>]|&#?\w+;|`[^`]*`")


class Catalogue:
    def __init__(self, language, domain, folder=ROOT / "locale"):
        self.language, self.domain = language, domain
        self.po = folder / language / "LC_MESSAGES" / f"{domain}.po"
        self.mo = self.po.with_suffix(".mo")
        stored = read_po(io.BytesIO(self.po.read_bytes()), abort_invalid=True) if self.po.exists() else Catalog()
        self.translated = {
            key(it): forms(it.string) for it in stored if it.id and not it.fuzzy and all(forms(it.string))
        }
        self.listed = {key(it) for it in (*stored, *stored.obsolete.values()) if it.id}

    def missing(self, texts):
        return [text for text in texts if key(text) not in self.translated]

    def obsolete(self, texts):
        return self.listed - {key(text) for text in texts}

    def save(self, keys):
        """Write both files with the translations of these texts."""
        catalog, po = self._as_babel(keys), io.BytesIO()
        write_po(po, catalog, width=0, no_location=True)
        self.po.parent.mkdir(parents=True, exist_ok=True)
        self.po.write_bytes(po.getvalue().rstrip() + b"\n")
        self.mo.write_bytes(self.compiled(keys))

    def compiled(self, keys):
        mo = io.BytesIO()
        write_mo(mo, self._as_babel(keys))
        return mo.getvalue()

    def _as_babel(self, keys):
        catalog = Catalog(
            self.language,
            header_comment=HEADER,
            project="PlanetWars",
            version="1",
            msgid_bugs_address=" ",
            creation_date=DATE,
            revision_date=DATE,
            last_translator="a language model",
            language_team="PlanetWars",
            fuzzy=False,
        )
        for context, english in sorted(self.translated.keys() & keys, key=lambda each: (each[1], each[0])):
            words = self.translated[context, english]
            pair = (english, words) if len(english) > 1 else (english[0], words[0])
            catalog.add(*pair, context=context or None)
        return catalog


def forms(text):
    """The singular, and any plural forms."""
    return (text,) if isinstance(text, str) else tuple(text)


def key(message):
    return message.context or "", forms(message.id)


def short_id(message):
    return hashlib.sha256(repr(key(message)).encode()).hexdigest()[:6]


def fault(language, english, words):
    """Why these forms cannot stand for the English ones, if they cannot."""
    needed = Catalog(language).num_plurals if len(english) > 1 else 1
    if len(words) != needed or not all(words):
        return f"needs {needed} form(s), and has {sum(map(bool, words))}"
    for number, word in enumerate(words):
        source = english[min(number, len(english) - 1)]
        if differ := set(PLACEHOLDER.findall(source)) ^ set(PLACEHOLDER.findall(word)):
            return f"placeholders differ: {' '.join(sorted(differ))}"
        theirs, ours = Counter(MARKUP.findall(source)), Counter(MARKUP.findall(word))
        if theirs != ours:
            return f"markup differs: {' '.join(sorted((theirs - ours) + (ours - theirs)))}"
        # A template's translation is not escaped, and may stand in an attribute.
        if word.count('"') != source.count('"'):
            return "straight quotation marks differ: use the language's own"
    return None
