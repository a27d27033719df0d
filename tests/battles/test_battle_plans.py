import json
from datetime import timedelta

import pytest

from accounts.export import export_account
from battles.rules import odds as odds_rules
from battles.selectors.odds import prospect
from battles.services.practice import start_practice
from campaign.battle_plans.plan import BattlePlan
from campaign.battle_plans.services import plan_garrison
from campaign.models import Fleet, ScheduledAttack
from campaign.services.ships import send_ships
from core.actions.jobs import run_due_jobs
from seasons.membership.services import kick_member
from seasons.turns import run_turn_now
from tests.battles.support import enter, invade
from tests.support.world import api_client, fresh, page_client

RAID = {"style": "rush", "lines": ["a", "f"], "lane": 0, "targets": ["mine"]}
WALL = {"style": "turtle", "lines": ["h"], "lane": 2, "targets": []}
OPEN = {"style": "balanced", "lines": [], "lane": None, "targets": []}


@pytest.fixture
def alpha(world):
    """Cy's, with a plan."""
    planet = world.give_influence(world.cy, "Alpha")
    plan_garrison(player=world.cy, planet=planet, plan=BattlePlan.read(WALL))
    return planet


def post(player, route, **body):
    return api_client(player).post(f"/api/v1/{route}", body, format="json")


def plans_of(setup):
    return [(it["side"], {part: it["doctrine"][part] for part in OPEN}) for it in setup["commanders"]]


def test_a_scheduled_attacks_plan_meets_the_garrisons(world, alpha):
    at = world.season.next_turn_at + timedelta(seconds=60)
    attack = post(world.ada, "attacks/", planet=alpha.pk, ships=3, at=at, plan={"style": "economy"}).json()
    assert attack["plan"] == OPEN | {"style": "economy"}
    assert post(world.bob, f"attacks/{attack['id']}/plan/", plan=RAID).status_code == 403
    assert post(world.ada, f"attacks/{attack['id']}/plan/", plan=RAID).json() == {"plan": RAID}
    assert export_account(world.ada)["related"]["campaign.scheduledattack.player"][0]["plan"] == RAID

    ScheduledAttack.objects.update(at=world.season.next_turn_at)
    run_turn_now()
    run_turn_now()
    assert plans_of(world.season.battles.get().setup_document) == [("attacker", RAID), ("defender", WALL)]
    assert post(world.ada, f"attacks/{attack['id']}/plan/", plan=None).json()["code"] == "planet_in_battle"


def test_clan_mates_follow_the_fleets_plan_and_defenders_the_garrisons(world, alpha):
    assert post(world.ada, f"planets/{alpha.pk}/send/", ships=1, plan=RAID).status_code == 200
    battle = invade(world, world.ada, ships=1, others=[world.bob, world.cy, world.di])
    assert plans_of(battle.setup_document) == [("attacker", RAID)] * 2 + [("defender", WALL)] * 2


def test_a_fleets_own_plan_comes_first_and_can_be_cleared(world, alpha):
    send_ships(player=world.ada, planet=alpha, ships=3, plan=BattlePlan.read(RAID))
    send_ships(player=world.bob, planet=alpha, ships=1)
    route = f"planets/{alpha.pk}/fleet/plan/"
    assert post(world.bob, route, plan={"lane": 1}).status_code == 200
    assert post(world.cy, route, plan=RAID).json()["code"] == "no_fleet"
    assert post(world.cy, f"planets/{alpha.pk}/garrison/", plan=None).json() == {"plan": None}
    enter(world.ada, world.bob)
    run_turn_now()
    commanders = world.season.battles.get().setup.commanders
    assert {it.player: it.doctrine.lane for it in commanders} == {world.ada.pk: 0, world.bob.pk: 1, None: None}


@pytest.mark.parametrize(
    ("plan", "code"),
    [
        ({"lines": ["a", "b", "c", "d"]}, "too_many_lines"),
        ({"lines": ["z"]}, "unknown_line"),
        ({"lane": 3}, "unknown_lane"),
        ({"targets": ["artefact"]}, "unknown_target"),
        ({"style": "sly"}, "invalid"),
        ({"lanes": 1}, "invalid"),
        ({"lane": True}, "invalid"),
        ("rush", "invalid"),
    ],
)
def test_a_bad_plan_is_refused_and_costs_nothing(world, alpha, plan, code):
    at = world.season.next_turn_at
    for player, route in ((world.ada, "send"), (world.ada, "odds"), (world.cy, "garrison")):
        answer = post(player, f"planets/{alpha.pk}/{route}/", ships=1, plan=plan)
        assert (answer.status_code, answer.json()["code"]) == (400, code)
    assert post(world.ada, "attacks/", planet=alpha.pk, ships=1, at=at, plan=plan).json()["code"] == code
    assert (world.wallet(world.ada).ships, Fleet.objects.count()) == (3, 0)


def test_only_the_holding_clans_members_know_the_garrisons_plan(world, alpha):
    def known_to(player):
        answer = api_client(player).get(f"/api/v1/planets/{alpha.pk}/garrison/")
        page = page_client(fresh(player)).get(f"/planets/{alpha.pk}/").content.decode()
        assert ('id="garrison"' in page) == (answer.status_code == 200)
        return answer.json().get("plan", "secret")

    assert [known_to(player) for player in (world.di, world.ada, world.merc)] == [WALL, "secret", "secret"]
    assert post(world.di, f"planets/{alpha.pk}/garrison/", plan=RAID).status_code == 403
    kick_member(player=world.cy, member=world.di)
    assert known_to(world.di) == "secret"

    world.give_influence(world.ada, "Alpha", 500)
    assert [known_to(player) for player in (world.ada, world.cy)] == [None, "secret"]
    assert prospect(fresh(alpha), world.cy).setup.commanders[-1].doctrine.lines == ()
    world.give_influence(world.cy, "Alpha", 500)
    assert known_to(world.cy) == WALL


def test_a_battle_shows_its_plans_only_when_it_is_over(world, alpha):
    practice = start_practice(player=world.ada, level="veteran", planet=alpha)
    assert plans_of(practice.setup_document)[1] == ("defender", OPEN)
    battle = invade(world, world.ada)
    client, route = api_client(world.ada), f"/api/v1/battles/{battle.pk}/"
    assert "turtle" not in json.dumps([client.get(route).json(), client.get(f"{route}replay/").json()])
    assert 'id="defence-' not in page_client().get(f"/planets/{alpha.pk}/").content.decode()

    run_due_jobs()
    assert plans_of(client.get(f"{route}replay/").json()["setup"])[1] == ("defender", WALL)
    [defence] = page_client().get(f"/planets/{alpha.pk}/").context["defences"]
    assert (defence["battle"], defence["style"]) == (battle, world.rules.battle.doctrines["turtle"].name.en)
    assert 0 < sum(percent for _, _, percent in defence["lines"]) <= 100


def test_the_odds_are_my_plans_against_the_garrisons(world, alpha, monkeypatch):
    monkeypatch.setattr(odds_rules, "BATTLES", 2)
    setup = prospect(alpha, world.ada, plan=BattlePlan.read(RAID)).setup.model_dump(mode="json")
    assert plans_of(setup) == [("attacker", RAID), ("defender", WALL)]

    route = f"planets/{alpha.pk}/odds/"
    post(world.ada, route, plan=RAID, commanders=4)
    run_due_jobs()
    query = {"commanders": 4} | {f"plan.{part}": value for part, value in RAID.items()}
    assert api_client(world.ada).get(f"/api/v1/{route}", query).json()["battles"] == 1
    assert api_client(world.ada).get(f"/api/v1/{route}", {"commanders": 4}).json()["status"] == "unknown"


def test_the_forms_start_from_the_simulated_plan_and_keep_a_refused_one(world, alpha):
    client, page = page_client(world.ada), f"/planets/{alpha.pk}/"
    client.post(f"/odds/{alpha.pk}/ask/", {"commanders": 1, "action_page": page} | RAID)
    assert 'name="send-lines" value="f" checked' in client.get(page).content.decode()

    form = {"send-ships": 1, "action_page": page, "send-lane": 0, "send-lines": list("abcd")}
    refused = client.post(f"{page}send/", form).content.decode()
    assert "at most 3 unit lines" in refused
    assert 'name="send-lines" value="d" checked' in refused
    client.post(f"{page}send/", form | {"send-lines": ["b"]})
    assert Fleet.objects.get().plan == {"style": None, "lines": ["b"], "lane": 0, "targets": []}


def test_a_season_of_matches_takes_no_plan(make_world):
    world = make_world(rules={"autohost": {"referee": True}})
    alpha = world.planet("Alpha")
    assert post(world.ada, f"planets/{alpha.pk}/send/", ships=1, plan=RAID).json()["code"] == "no_battle_plans"
    assert "Battle plan" not in page_client(world.ada).get(f"/planets/{alpha.pk}/").content.decode()
