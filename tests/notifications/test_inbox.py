import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import events as campaign
from campaign.services.ships import bomb_planet, engage_fleet, send_ships
from campaign.services.treaties import offer_treaty
from clans.models import Player
from core.actions.refusals import Refusal
from core.events import record
from market.services.orders import place_order
from notifications import following
from notifications.choices import CHOOSABLE
from notifications.models import Notification
from planetwars.sweep.tasks import tidy_up
from seasons.membership.services import kick_member
from seasons.turns import run_turn_now
from tests.battles.support import duel, finish
from tests.notifications.support import inbox, research_done
from tests.support.world import api_client, make_player, page_client, under_gate

SETTINGS = "/api/v1/notifications/settings/"


def test_a_fleet_a_battle_and_a_lost_planet_reach_those_concerned(world):
    world.planet("Bravo").structures.update(health_percent=0)  # So that shadow takes no second planet.
    finish(duel(world))
    assert inbox(world.ada) == ["attack_won"]
    assert inbox(world.cy) == ["planet_claimed", "ships_sent", "attack_won"]
    assert inbox(world.di) == ["planet_claimed", "ships_sent", "planet_taken"]
    assert inbox(world.bob) == ["planet_taken"]
    assert inbox(world.merc) == []


def test_losses_of_ships_and_structures_reach_their_holder(world):
    alpha = world.give_influence(world.cy, "Alpha")
    world.give(world.ada, ships=1)
    send_ships(player=world.ada, planet=alpha, ships=1)
    engage_fleet(player=world.di, planet=alpha, clan=world.red)
    bomb_planet(player=world.ada, planet=alpha)
    assert inbox(world.ada) == ["fleet_destroyed"]
    assert inbox(world.cy) == ["planet_claimed", "ships_sent", "structure_destroyed"]
    assert inbox(world.di) == ["planet_claimed", "ships_sent"]


def test_offers_orders_research_and_holdups_stay_private(world):
    offer_treaty(player=world.ada, clan=world.blue, kind="ceasefire")
    alpha = world.give_influence(world.bob, "Alpha", 10)
    place_order(player=world.bob, planet=alpha, side="sell", quantity=5, price=20)
    place_order(player=world.merc, planet=alpha, side="buy", quantity=5, price=20)
    research_done(world.red)
    send_ships(player=world.di, planet=alpha, ships=1)
    run_turn_now()
    assert inbox(world.ada) == ["research_finished"]
    assert inbox(world.bob) == ["order_filled", "research_finished"]
    assert inbox(world.cy) == ["treaty_offered"]
    assert inbox(world.di) == ["treaty_offered", "holdup_not_in_room"]
    assert inbox(world.merc) == []


def test_a_change_that_rolls_back_tells_nobody(world):
    def refused(season):
        record(campaign.RESEARCH_FINISHED, to_clan=world.red.pk, clan=world.red, project="Lasers")
        raise Refusal("no", "No.")

    with pytest.raises(Refusal):
        under_gate(refused)
    assert not Notification.objects.exists()


def test_ai_players_and_closed_accounts_get_nothing(world):
    Player.objects.filter(pk=world.ada.pk).update(is_ai=True)
    Player.objects.filter(pk=world.bob.pk).update(is_active=False)
    research_done(world.red)
    assert not Notification.objects.exists()


def test_a_kicked_member_is_told_and_loses_the_clans_private_news(world):
    research_done(world.red, "Secret weapon")
    kick_member(player=world.ada, member=world.bob)
    research_done(world.red)
    assert inbox(world.bob) == ["member_kicked"]
    assert "Secret weapon" not in page_client(world.bob).get("/inbox/").text


def test_following_costs_no_query_for_small_change_and_two_for_any_amount_of_news(world):
    def statements(work):
        with CaptureQueriesContext(connection) as queries:
            work()
        return sum("notifications_" in query["sql"] for query in queries)

    alpha = world.planet("Alpha")
    assert statements(lambda: place_order(player=world.ada, planet=alpha, side="buy", quantity=1, price=9)) == 0
    for number in range(10):
        make_player(f"mate{number}", world.red)
    assert statements(lambda: research_done(world.red, times=20)) == 2
    assert Notification.objects.count() == 12 * 20


def test_a_large_turn_is_written_in_several_statements(world, monkeypatch):
    monkeypatch.setattr(following, "ROWS_A_STATEMENT", 3)
    research_done(world.red, times=7)
    assert len(inbox(world.ada)) == 7


def test_reading_marks_only_my_own_and_only_what_was_seen(world):
    research_done(world.red, "<b>Lasers</b>")
    page = page_client(world.ada).get("/inbox/")
    assert '<span class="badge">1</span>' in page.text and "&lt;b&gt;Lasers" in page.text
    research_done(world.red, "Shields")
    page_client(world.ada).post("/inbox/read/", {"up_to": page.context["newest"]})
    api = api_client(world.ada)
    [unread] = api.get("/api/v1/notifications/?unread=true").json()["results"]
    assert (unread["topic"], unread["text"]) == ("research", "Red finished researching Shields.")
    assert api.post("/api/v1/notifications/read/").status_code == 204
    assert list(Notification.objects.filter(unread=True).values_list("player", flat=True)) == [world.bob.pk] * 2
    assert api.post("/api/v1/notifications/read/", {"up_to": True}).status_code == 400
    assert api_client().get("/api/v1/notifications/").status_code == 401


def test_a_topic_can_be_switched_off_by_form_or_api(world):
    form = dict.fromkeys(api_client(world.ada).get(SETTINGS).json()["topics"], "inbox")
    assert len(form) == len(CHOOSABLE)
    assert page_client(world.ada).post("/inbox/settings/save/", form | {"research": "off"}).status_code == 302
    changed = api_client(world.bob).patch(SETTINGS, {"quiet_from": "22:00", "quiet_until": "07:30"}).json()
    assert changed == {"topics": form, "quiet_from": "22:00", "quiet_until": "07:30"}
    research_done(world.red)
    assert (inbox(world.ada), inbox(world.bob)) == ([], ["research_finished"])


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"topics": {"fleet": "pigeon"}}, 400),
        ({"topics": {"order": "off", "fleet": "email"}}, 409),
        ({"topics": {"order": "off"}, "quiet_from": "22:00"}, 400),
        ({"quiet_from": "22:00", "quiet_until": "22:00"}, 400),
        ({"quiet_from": "25:00", "quiet_until": "07:00"}, 400),
    ],
)
def test_bad_choices_change_nothing(world, change, status):
    api = api_client(world.ada)
    before = api.get(SETTINGS).json()
    assert api.patch(SETTINGS, change).status_code == status
    assert api.get(SETTINGS).json() == before


def test_old_notifications_are_pruned(world, time):
    research_done(world.red)
    time.advance(days=29)
    offer_treaty(player=world.cy, clan=world.red, kind="ceasefire")
    time.advance(days=2)
    tidy_up()
    assert inbox(world.ada) == ["treaty_offered"]


def test_queries_do_not_grow_with_the_inbox(world):
    page, api = page_client(world.ada), api_client(world.ada)

    def count():
        with CaptureQueriesContext(connection) as queries:
            answers = [page.get("/inbox/"), page.get("/inbox/settings/"), api.get("/api/v1/notifications/")]
        assert {answer.status_code for answer in answers} == {200}
        return len(queries)

    research_done(world.red)
    few = (count(), count())[1]
    research_done(world.red, times=120)
    assert count() == few
