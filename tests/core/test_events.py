import pytest
from django.utils import translation
from django.utils.translation import ngettext_lazy

from clans.models import Player
from core.events import (
    EventKind,
    event_html,
    event_text,
    events_about,
    latest_event_id,
    record,
    rename_in_events,
    visible_events,
    writing,
)
from core.models import Event
from core.ruleset.values import Text
from tests.support.world import fresh, make_player, under_gate

SAID = EventKind("test_said", "%(player)s said %(words)s.")
SENT = EventKind("test_sent", ngettext_lazy("%(ships)s test ship", "%(ships)s test ships", "ships"))
WHISPER = EventKind("test_whisper", "Psst.", newsworthy=False)


def recorded(kind, **arguments):
    under_gate(lambda season: record(kind, **arguments))
    return Event.objects.latest("pk")


def heard(reader):
    return sorted(event.params["words"] for event in visible_events(reader).filter(kind=SAID.key))


def test_an_event_reaches_only_its_audience(world):
    recorded(SAID, player=world.ada, words="all")
    recorded(SAID, player=world.ada, words="clan", to_clan=world.red.pk)
    recorded(SAID, player=world.ada, words="player", to_player=world.bob.pk)
    assert heard(world.bob) == ["all", "clan", "player"]
    assert heard(world.ada) == ["all", "clan"]
    assert heard(world.cy) == heard(world.merc) == heard(None) == ["all"]
    assert events_about(world.cy, "player", world.ada.pk).filter(kind=SAID.key).count() == 1

    Player.objects.filter(pk=world.bob.pk).update(clan=None, role="", joined_clan_at=None)
    assert heard(fresh(world.bob)) == ["all", "player"]


def test_small_change_moves_the_latest_id_but_stays_out_of_feeds(world):
    whisper = recorded(WHISPER)
    secret = recorded(WHISPER, to_player=world.ada.pk)
    assert (latest_event_id(None), latest_event_id(world.ada)) == (whisper.pk, secret.pk)
    assert whisper not in visible_events(None)


def test_names_and_words_stay_text(world):
    world.ada.username = "<b>%(words)s</b>"
    event = recorded(SAID, player=world.ada, words="<script>&")
    assert event_text(event) == "<b>%(words)s</b> said <script>&."
    assert event_text(event, quote=str.upper) == "<B>%(WORDS)S</B> said <SCRIPT>&."
    assert event_html(event).endswith("<bdi>&lt;b&gt;%(words)s&lt;/b&gt;</bdi></a> said &lt;script&gt;&amp;.")


@pytest.mark.parametrize(("ships", "sentence"), [(1, "1 test ship"), (0, "0 test ships"), (1200, "1,200 test ships")])
def test_a_count_picks_its_plural(ships, sentence):
    assert event_text(Event(kind=SENT.key, params={"ships": ships})) == sentence


def test_a_sentence_is_made_in_the_readers_language(world):
    event = recorded(SAID, player=world.ada, words=Text(en="mine", de="Bergwerk"))
    with translation.override("de"):
        assert event_text(event) == "ada said Bergwerk."
        assert event_text(Event(kind=SENT.key, params={"ships": 1200})) == "1.200 test ships"


def test_an_event_of_a_forgotten_kind_still_shows():
    assert event_html(Event(kind="<old>", params={})) == "&lt;old&gt;"


def test_renaming_reaches_past_events_of_that_subject_only(world):
    namesake = make_player("other")
    namesake.username = "ada"
    own = recorded(SAID, player=world.ada, words="ada")
    others = recorded(SAID, player=namesake, words="hi", about=[world.ada])
    world.ada.username = "nobody"
    rename_in_events(world.ada)
    assert [event_text(fresh(event)) for event in (own, others)] == ["nobody said ada.", "ada said hi."]


def test_history_follows_the_tags_newest_first(world):
    planet = world.planet("Alpha")
    first = recorded(SENT, ships=1, about=[planet, ("clan", None), None])
    recorded(SENT, ships=2, about=[world.planet("Bravo")])
    last = recorded(SENT, ships=3, about=[planet, ("planet", planet.pk)])
    assert list(events_about(None, "planet", planet.pk)) == [last, first]


def test_followers_get_an_actions_saved_events_at_once(world, monkeypatch):
    batches = []
    monkeypatch.setattr(writing, "followers", [batches.append])
    under_gate(lambda season: [record(SAID, player=world.ada, words=words) for words in "ab"])
    [batch] = batches
    assert [fresh(each.event).params["words"] for each in batch] == ["a", "b"]
    assert batch[0].tags == {("player", world.ada.pk)}
