import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.engine import CAUSES
from battles.models import Battle
from battles.refusals import SENTENCES
from battles.services.practice import MOST_AT_ONCE
from campaign.models import LedgerEntry
from campaign.services.ships import send_ships
from core.actions.jobs import run_due_jobs
from core.ruleset import brisk
from seasons.turns import run_turn_now
from tests.battles.support import duel, enter, finish, heard
from tests.support.world import NAMES, api_client, fresh, make_clan, make_player

INFANTRY = {"deploy": "b1", "lane": 0}
RULES = brisk().battle
AFTER_INFANTRY = RULES.starting_gold - RULES.units["b1"].cost


def post(player, path, **body):
    return api_client(player).post(f"/api/v1/{path}", body)


def get(path, player=None):
    return api_client(player).get(f"/api/v1/{path}").json()


@pytest.fixture
def eve(time):
    return make_player("eve")


@pytest.fixture
def practice(eve):
    return post(eve, "practice/", level="recruit").json()["id"]


def test_a_practice_battle_needs_no_season_and_the_ai_answers_a_move(eve, practice):
    moved = post(eve, f"battles/{practice}/orders/", turn=0, orders=[INFANTRY], end_turn=True).json()
    assert (moved["turn"], moved["to_move"]) == (1, "defender")
    assert (moved["attackers"], moved["defenders"], moved["status"]) == ([eve.pk], [], "running")

    run_due_jobs()

    battle = get(f"battles/{practice}/")
    assert (battle["turn"], battle["to_move"]) == (2, "attacker")
    assert battle["options"][0]["gold"] == AFTER_INFANTRY + RULES.starting_income
    assert [each["clock"] is not None for each in battle["commanders"]] == [True, False]


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({"turn": 1}, 409, "stale_turn"),
        ({"turn": True}, 400, "invalid"),
        ({"turn": 10**30}, 400, "invalid"),
        ({"orders": "attack"}, 400, "invalid"),
        ({"orders": [INFANTRY] * 101}, 400, "invalid"),
        ({"orders": [INFANTRY, {"fly": 1}]}, 400, "malformed_order"),
        ({"orders": [{"deploy": "b1", "lane": 0.5}]}, 400, "unknown_lane"),
        ({"orders": [{"deploy": "b1\0", "lane": 0}]}, 400, "unknown_unit"),
        ({"orders": [{"keep": "NaN"}]}, 400, "unknown_capture"),
        ({"orders": [{"keep": 3}]}, 409, "unknown_capture"),
        ({"orders": [INFANTRY, INFANTRY]}, 409, "field_occupied"),
        ({"orders": [INFANTRY, {"deploy": "g3", "lane": 1}]}, 409, "not_enough_gold"),
        ({"commander": 1}, 403, "not_your_commander"),
        ({"commander": 7}, 400, "unknown_commander"),
    ],
)
def test_a_bad_order_names_its_cause_and_changes_nothing(eve, practice, body, status, code):
    before = get(f"battles/{practice}/")

    response = post(eve, f"battles/{practice}/orders/", **{"turn": 0, "orders": [], "end_turn": True, **body})

    assert (response.status_code, response.json()["code"]) == (status, code)
    assert get(f"battles/{practice}/") == before


def test_every_cause_of_the_engine_has_a_sentence():
    assert SENTENCES.keys() == CAUSES.keys()


def test_repeated_out_of_turn_and_spectators_orders_are_refused(eve, practice):
    path, move = f"battles/{practice}/orders/", {"orders": [INFANTRY], "end_turn": True}
    assert post(None, path, turn=0, **move).status_code == 401
    assert post(make_player("zed"), path, turn=0, **move).status_code == 403
    assert post(eve, path, turn=0, **move).status_code == 200
    assert post(eve, path, turn=0, **move).json()["code"] == "stale_turn"
    assert post(eve, path, turn=1, **move).json()["code"] == "not_your_turn"


def test_an_order_sent_twice_with_one_key_is_paid_once(eve, practice):
    body, client = {"turn": 0, "orders": [{"upgrade": "income"}]}, api_client(eve)
    for _ in range(2):
        answer = client.post(f"/api/v1/battles/{practice}/orders/", body, headers={"Idempotency-Key": "k"})
        assert answer.status_code == 200
    assert get(f"battles/{practice}/")["state"]["attacker"]["income"] == (
        RULES.starting_income + RULES.upgrades.income_step
    )


def test_a_preview_shows_the_end_of_the_turn_and_changes_nothing(eve, practice):
    preview = post(eve, f"battles/{practice}/preview/", orders=[INFANTRY]).json()

    assert [unit[:4] for unit in preview["state"]["units"]] == [[0, RULES.units["b1"].speed, "attacker", "b1"]]
    assert (preview["planned"]["units"][0][:2], preview["options"]["gold"]) == ([0, 0], AFTER_INFANTRY)
    assert get(f"battles/{practice}/")["state"]["units"] == []


def test_the_seed_is_secret_until_the_battle_is_over(eve, practice):
    seed, paths = str(Battle.objects.get().seed), [f"battles/{practice}/", f"battles/{practice}/replay/"]
    shown = [post(eve, f"battles/{practice}/orders/", turn=0, end_turn=True).json(), get("battles/?practice=true")]
    assert seed not in str([*shown, *(get(path, eve) for path in paths)])

    post(eve, f"battles/{practice}/seat/", autopilot=True)
    run_due_jobs()

    battle, replay = map(get, paths)
    assert (battle["status"], replay["seed"]) == ("finished", seed)
    assert len(replay["frames"]) == battle["turn"] + 1
    assert replay["frames"][-1]["state"] == battle["state"]


def test_friends_practise_on_a_planets_map_and_the_campaign_is_untouched(world):
    world.give_influence(world.cy, "Alpha")
    world.place("mine", "Alpha")
    entries = LedgerEntry.objects.count()

    answer = post(world.ada, "practice/", opponent=world.bob.pk, planet=world.planet("Alpha").pk, side="defender")
    battle = answer.json()
    assert (answer.status_code, battle["attackers"], battle["defenders"]) == (201, [world.bob.pk], [world.ada.pk])
    assert {structure["type"] for structure in battle["state"]["structures"]} == {"wormhole", "mine"}
    assert heard(world.bob, "practice") == ["practice_invitation"]
    assert heard(world.cy, "practice") == []

    over = post(world.ada, f"battles/{battle['id']}/orders/", turn=0, orders=[{"resign": True}]).json()
    run_due_jobs()
    assert (over["status"], over["winner"]) == ("finished", "attacker")
    assert (fresh(world.bob).xp, fresh(world.bob).rating, LedgerEntry.objects.count()) == (0, 1500, entries)
    assert get("battles/")["results"] == []


def test_practice_refuses_unclear_choices_and_too_many_battles(eve):
    assert post(eve, "practice/").status_code == 400
    assert post(eve, "practice/", level="recruit", opponent=eve.pk).status_code == 400
    assert post(eve, "practice/", level="god").status_code == 400
    assert post(eve, "practice/", level="chickens", side="defender").json()["code"] == "swarm_defends"
    assert post(eve, "practice/", opponent=eve.pk + 1).status_code == 404
    assert post(eve, "practice/", opponent=eve.pk).status_code == 409
    zed = make_player("zed")
    for _ in range(MOST_AT_ONCE):
        assert post(eve, "practice/", opponent=zed.pk).status_code == 201
    assert post(eve, "practice/", level="recruit").json()["code"] == "too_many_practice_battles"
    assert post(zed, "practice/", level="recruit").status_code == 201


def test_a_guided_battle_has_no_turn_clock(eve, time):
    battle = post(eve, "practice/", level="recruit", guided=True).json()
    time.advance(minutes=10)
    run_due_jobs()

    assert get(f"battles/{battle['id']}/")["turn"] == 0
    assert {offer["type"][1] for offer in battle["options"][0]["units"]} == {"1"}


def test_two_friends_who_both_play_again_meet_in_one_battle(world):
    def resign(battle):
        post(world.ada, f"battles/{battle}/orders/", turn=0, orders=[{"resign": True}])

    first = post(world.ada, "practice/", opponent=world.cy.pk).json()["id"]
    resign(first)
    post(world.cy, "practice/", opponent=world.bob.pk)
    second, joined = (post(player, f"battles/{first}/again/").json() for player in (world.cy, world.ada))
    assert (joined["id"], joined["attackers"], joined["defenders"]) == (second["id"], [world.ada.pk], [world.cy.pk])

    resign(second["id"])
    assert post(world.ada, f"battles/{first}/again/").json()["id"] > second["id"]
    assert post(world.bob, f"battles/{first}/again/").json()["code"] == "spectator"
    assert post(world.ada, f"battles/{duel(world).pk}/again/").json()["code"] == "not_practice"


def test_chat_keeps_text_as_text_and_marks_spectators(eve, practice, settings):
    settings.RATE_LIMITS_ON = False
    path = f"battles/{practice}/chat/"
    assert post(eve, path, text="<b>gl</b>").status_code == 201
    assert post(make_player("zed"), path, text="hi").status_code == 201
    for bad in ("", " ", "a\0b", "x" * 501):
        assert post(eve, path, text=bad).status_code == 400

    assert [(said["text"], said["side"]) for said in get(path)["results"]] == [("hi", None), ("<b>gl</b>", "attacker")]


def test_the_room_shows_who_is_in_and_what_would_be_picked(world):
    assert post(world.ada, "room/", autopilot=True).json()["mercenary"] is False
    assert post(world.cy, "room/", autopilot=False, mercenary=True).status_code == 200
    assert post(world.di, "room/").status_code == 400

    room = get("room/", world.ada)
    assert (len(room["results"]), room["me"]["player"]) == (2, world.ada.pk)
    assert api_client(world.di).delete("/api/v1/room/").status_code == 204
    run_turn_now()
    battle = get("battles/")["results"][0]
    assert room["picks"] == [{**{key: battle[key] for key in ("planet", "attackers", "defenders")}, "insurgency": True}]

    assert api_client(world.ada).delete("/api/v1/room/").status_code == 204
    assert get("room/", world.ada)["me"] is None


def test_battles_are_filtered_and_reported_line_by_line(world):
    battle = finish(duel(world))
    wanted = {f"planet={battle.planet_id}": 1, f"planet={world.planet('Bravo').pk}": 0, "status=running": 0}
    wanted |= {f"player={world.cy.pk}": 1, f"player={world.di.pk}": 0, "status=finished": 1}
    assert {query: len(get(f"battles/?{query}")["results"]) for query in wanted} == wanted
    assert get("battles/?planet=1.5")["code"] == "invalid"

    report = get(f"battles/{battle.pk}/")
    assert [(line["code"], line["amount"]) for line in report["seats"][0]["lines"]] == [("xp", 170), ("ships", 90)]
    assert report["reasons"][0]["text"] == "Red attacks, as the clan with most ships (3)."


def test_query_counts_do_not_grow_with_the_data(world):
    battle = duel(world)
    paths = ["room/", "battles/", f"planets/{battle.planet_id}/odds/"]
    paths += [f"battles/{battle.pk}/{part}" for part in ("", "replay/", "chat/")]

    def counts():
        for path in paths:
            client = api_client(world.ada)
            with CaptureQueriesContext(connection) as queries:
                assert client.get(f"/api/v1/{path}").status_code == 200
            yield len(queries)

    post(world.ada, f"battles/{battle.pk}/chat/", text="first")
    few = list(counts())
    for number in range(12):
        enter(player := make_player(f"p{number}", make_clan(f"Clan {number}")))
        post(player, f"battles/{battle.pk}/chat/", text="more")
        send_ships(player=player, planet=world.planet(NAMES[1 + number % 3]), ships=1)
    run_turn_now()

    assert Battle.objects.count() == 4
    assert list(counts()) == few
