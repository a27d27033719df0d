"""The catalogues against a fresh extraction from the source."""

import gettext
import io
import os
import shutil
import tomllib

import pytest
from babel.messages import Message
from django.conf import settings

from core.ruleset import standard
from seasons.presets import STANDARD
from tests.languages import bare_words, sources
from tests.languages.__main__ import update
from tests.languages.catalogues import PLACEHOLDER, Catalogue, fault, forms, key, short_id

pytestmark = pytest.mark.standalone

LANGUAGES = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
ADVICE = "Run `.venv/bin/python -m tests.languages`; see docs/developers/languages.md."


@pytest.fixture(scope="module")
def texts():
    if not shutil.which("xgettext") and not os.environ.get("CI"):
        pytest.skip("needs GNU gettext")
    return sources.extract()


@pytest.fixture(scope="module")
def catalogues():
    return [Catalogue(language, domain) for language in LANGUAGES for domain in ("django", "djangojs")]


def test_no_text_is_missing_fuzzy_or_obsolete(texts, catalogues):
    for catalogue in catalogues:
        assert [text.id for text in catalogue.missing(texts[catalogue.domain])] == [], ADVICE
        assert catalogue.obsolete(texts[catalogue.domain]) == set(), ADVICE


def test_the_extraction_sees_every_marked_text(texts):
    """xgettext overlooks a call inside an f-string or a JavaScript template literal."""
    for domain, files, marked in (
        ("django", sources.python_files(), bare_words.marked_in_python),
        ("djangojs", sources.script_files(), bare_words.marked_in_script),
    ):
        in_source = set().union(*(marked(path.read_text("utf-8")) for path in files))
        assert in_source and in_source - {forms(text.id)[0] for text in texts[domain]} == set()


def test_translations_keep_placeholders_and_markup(catalogues):
    for catalogue in catalogues:
        faults = {en: fault(catalogue.language, en, words) for (_, en), words in catalogue.translated.items()}
        assert {english: problem for english, problem in faults.items() if problem} == {}


def test_the_compiled_files_are_current(catalogues):
    def entries(data):
        return {
            english: words for english, words in gettext.GNUTranslations(io.BytesIO(data))._catalog.items() if english
        }

    for catalogue in catalogues:
        assert entries(catalogue.mo.read_bytes()) == entries(catalogue.compiled(catalogue.listed)), ADVICE


def test_every_text_of_the_rulesets_and_presets_has_german():
    def texts_in(value):
        if isinstance(value, dict) and "en" in value:
            yield value
        elif isinstance(value, dict | list):
            for inner in value.values() if isinstance(value, dict) else value:
                yield from texts_in(inner)

    files = [path for name in sources.PACKAGES for path in (sources.ROOT / name).rglob("*.toml")]
    documents = [tomllib.loads(path.read_text("utf-8")) for path in files]
    found = list(texts_in([standard().model_dump(mode="json"), STANDARD.model_dump(mode="json"), *documents]))
    assert len(found) > 100
    assert [text for text in found if not text.get("de")] == []
    assert [text for text in found if PLACEHOLDER.findall(text["en"]) != PLACEHOLDER.findall(text["de"])] == []


@pytest.mark.parametrize(
    ("english", "german", "cause"),
    [
        (("Turn %(turn)s",), ("Runde %(runde)s",), "placeholders"),
        (("Up to {most}",), ("Bis zu",), "placeholders"),
        (("%(share)s%%",), ("%(share)s %",), "markup"),
        (("<b>Send</b> ships",), ("<b>Schick<b> Schiffe",), "markup"),
        (("leave `site` out",), ("lass `Bauplatz` weg",), "markup"),
        (("No “x”",), ('Kein "x"',), "quotation"),
        (("ship", "ships"), ("Schiff",), "needs 2"),
    ],
)
def test_a_faulty_translation_is_noticed(english, german, cause):
    assert cause in fault("de", english, german)


def test_the_command_lists_fills_and_drops_texts(tmp_path):
    def run(texts, *lines):
        return update({Catalogue("de", "django", tmp_path): texts}, lines)

    ships, old, new = (
        Message(english, locations=[("fleet.py", 1)])
        for english in (("%(n)s ship", "%(n)s ships"), "Send the fleet", "Send the fleet now")
    )
    assert run([ships]) == ["# fleet.py", f"{short_id(ships)} %(n)s ship || %(n)s ships"]
    assert "placeholders differ" in run([ships], f"{short_id(ships)} Schiff || Schiffe")[0]
    assert run([ships, old], f"{short_id(ships)} %(n)s Schiff || %(n)s Schiffe", f"{short_id(old)} Los") == []
    assert run([ships, new]) == ["# fleet.py", "#   was: Los", f"{short_id(new)} Send the fleet now"]
    assert run([ships, new], f"{short_id(new)} Jetzt los") == []

    catalogue = Catalogue("de", "django", tmp_path)
    assert catalogue.listed == {key(ships), key(new)}
    assert gettext.translation("django", tmp_path, ["de"]).ngettext(*ships.id, 2) == "%(n)s Schiffe"
    catalogue.po.write_text(catalogue.po.read_text().replace('msgid "Send', '#, fuzzy\nmsgid "Send'))
    assert Catalogue("de", "django", tmp_path).missing([ships, new]) == [new]
