"""What a German reader gets."""

import gettext
import re
from pathlib import Path

import django
import pytest
from django.contrib import admin
from django.utils import translation

from campaign.models import Planet
from clans.models import Clan, Player
from clans.services.treaties import offer_treaty
from core.admin.operations import list_of, page_of
from core.events.kinds import KINDS, event_text
from core.files.errors import FileError
from core.files.rulesets import read_ruleset
from core.models import Event
from core.web.fields import AmountField
from planetwars.organiser.roles import DESCRIPTIONS
from tests.admin.support import address, all_operations
from tests.languages.bare_words import WORD, readable
from tests.languages.catalogues import MARKUP, PLACEHOLDER, Catalogue
from tests.site import rights
from tests.site.scene import SECRET_POST
from tests.support.world import api_client, page_client

pytestmark = pytest.mark.standalone

TIME_ZONE = re.compile(r"[A-Z][a-z]+/[A-Z][\w /-]+")
GERMAN = {"Accept-Language": "de"}


def words(texts):
    return {word.lower() for text in texts for word in WORD.findall(MARKUP.sub(" ", PLACEHOLDER.sub(" ", text)))}


def english_only_words(scene):
    """The words that our English has, and neither our German nor Django's nor a name in the scene."""
    pairs = Catalogue("de", "django").translated.items()
    english = [form for (_context, forms), _german in pairs for form in forms]
    german = [form for _english, forms in pairs for form in forms]
    for path in Path(django.__file__).parent.glob("**/de/LC_MESSAGES/django.mo"):
        with path.open("rb") as file:
            german += [text for source, text in gettext.GNUTranslations(file)._catalog.items() if source]
    rules = scene.season.rules.model_dump_json()
    english += re.findall(r'"en":"(.*?)"', rules)
    german += re.findall(r'"de":"(.*?)"', rules)
    names = [*Planet.objects.values_list("name", "system"), *Clan.objects.values_list("name", "tag")]
    names += [*Player.objects.values_list("username"), (scene.season.name, SECRET_POST, "Watch this", "Wars")]
    names += [(scene.webhook.host, *DESCRIPTIONS)]
    return words(english) - words(german) - words(name for row in names for name in row)


def english_on(response, english):
    return [text for text in readable(response.text) if words([text]) & english and not TIME_ZONE.fullmatch(text)]


def test_no_page_has_an_english_word(scene, browsers):
    english, found, pages = english_only_words(scene), {}, 0
    for row in rights.table(scene):
        if row.method == "GET" and not row.is_api:
            for role in sorted(row.who & {"visitor", "founder"}) or sorted(row.who)[:1]:
                with browsers.trying_as(role) as client:
                    response = client.get(row.path, query_params=row.query, headers=GERMAN)
                if response.get("Content-Type", "").startswith("text/html") and response.content:
                    pages += 1
                    found |= dict.fromkeys(english_on(response, english), row.path)
    assert pages > 40
    assert found == {}
    assert english_on(page_client(scene.ada).get("/"), english)


def test_no_page_of_the_admin_has_an_english_word(scene):
    english, client = english_only_words(scene), page_client(scene.people["admin"])
    paths = ["/admin/", "/admin/status/", "/admin/lookalikes/"]
    for model in admin.site._registry:
        paths += [list_of(model), *map(page_of, model.objects.order_by("pk")[:1])]
    for owner, operation in all_operations():
        subject = owner.model.objects.first()
        if subject or operation.on_list:
            paths.append(address(operation.key, None if operation.on_list else subject))
    found = {text: path for path in paths for text in english_on(client.get(path, headers=GERMAN), english)}
    # Records show their stored keys, such as `ship_factory`, as they are. A label starts with a capital.
    assert {text: path for text, path in found.items() if text[0].isupper() and "_" not in text} == {}


def test_an_event_is_worded_for_its_reader_whoever_caused_it(world):
    with translation.override("de"):
        offer_treaty(player=world.ada, clan=world.blue, kind="ceasefire")
    event = Event.objects.get(kind="treaty_offered")
    assert event_text(event) == "Red made your clan an offer: ceasefire."
    with translation.override("de"):
        assert event_text(event) == "Red hat deinem Clan ein Angebot gemacht: Waffenstillstand."


def test_no_kind_of_event_is_worded_before_it_is_read():
    ours = [kind for kind in KINDS.values() if not kind.key.startswith("test")]
    assert ours and [kind.key for kind in ours if isinstance(kind.sentence, str)] == []


def test_the_api_refuses_in_the_language_that_it_is_asked_in(world):
    client = api_client(world.ada)
    answer = client.patch("/api/v1/me/", {"time_zone": "Mars"}, headers=GERMAN).json()
    assert answer["detail"] == "„Mars“ ist keine Zeitzone wie Europe/Berlin."
    assert client.patch("/api/v1/me/", {"time_zone": "Mars"}).json()["code"] == answer["code"]


def test_scripts_get_their_catalogue(client, db):
    assert "Du bist am Zug" in client.get("/language/catalogue.js", headers=GERMAN).text


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        ("1.000", 1000),
        ("1 000", 1000),
        ("1.000.000", 10**6),
        ("2,500", "„2,500“ könnte eine Kommazahl oder 2500 sein. Lass das Komma weg."),
        ("2,5", "„2,5“ ist keine ganze Zahl."),
        ("1.000,00", "„1.000,00“ ist keine ganze Zahl."),
    ],
)
def test_a_number_is_understood_or_refused_with_the_cause(typed, outcome):
    with translation.override("de"):
        try:
            assert AmountField().clean(typed) == outcome
        except django.forms.ValidationError as error:
            assert error.messages == [outcome]


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ("market.locals_buy = 99", "`market`: `locals_buy` muss unter `locals_sell` liegen"),
        ('research.projects.deep_drilling.requires = ["x"]', "setzt `x` voraus, doch das ist kein Projekt"),
        ('research.projects.deep_drilling.modifiers = [{quantity = "x", add = 1}]', "' oder '"),
    ],
)
def test_a_mistake_in_a_file_is_explained(toml, complaint):
    with translation.override("de"), pytest.raises(FileError) as raised:
        read_ruleset(toml.encode())
    assert complaint in str(raised.value)
