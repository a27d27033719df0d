"""What a German reader gets."""

import django
import pytest
from django.utils import translation

from campaign.services.treaties import offer_treaty
from core.events.kinds import KINDS, event_text
from core.files.errors import FileError
from core.files.rulesets import read_ruleset
from core.models import Event
from core.web.fields import AmountField
from tests.support.world import api_client

pytestmark = pytest.mark.standalone

GERMAN = {"Accept-Language": "de"}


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
