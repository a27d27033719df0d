import pytest

from campaign.models import LedgerEntry, Structure
from core.ruleset import standard
from core.ruleset.timetable import Timetable
from seasons.creation import create_season
from tests.campaign.helpers import assert_audit_is_clean, end_season, play_turn, time_of_turn
from tests.support.world import api_client, line_galaxy

API = "/api/v1/"


def get(player, path):
    response = api_client(player).get(API + path)
    assert response.status_code == 200, response.content
    return response.json()


def post(player, path, **body):
    return api_client(player).post(API + path, body)


def test_without_a_season_there_are_rules_but_no_season(db):
    assert api_client().get(API + "season/").status_code == 404
    assert get(None, "seasons/") == {"results": [], "next": None}
    structures = get(None, "ruleset/")["structures"]
    assert structures.keys() == standard().structure_types.keys()
    assert [level["price"] for level in structures["mine"]["levels"]] == [300, 500, 900]
    assert (structures["tech_a2"]["price"], structures["wormhole"]["buildable"]) == (600, False)


def test_the_season_shows_turns_and_progress_but_never_its_seed(make_world):
    world = make_world(seed=987654321, rules={"ships": {"hangar": 7}})
    world.give_influence(world.ada, "Alpha")
    season = get(None, "season/")
    assert (season["status"], season["turn"], season["winner"]) == ("running", 0, None)
    assert season["upcoming_turns"][0] == season["next_turn_at"] == "2030-01-07T12:01:00Z"
    assert len(season["upcoming_turns"]) >= 10
    domination = {"condition": "domination", "needed": 5, "leaders": [{"clan": world.red.pk, "held": 1}]}
    assert season["victory"][0] == domination | {"wins_at_turn": None}
    assert get(None, "ruleset/")["ships"]["hangar"] == 7
    assert "987654321" not in str([season, get(None, "seasons/"), get(None, "ruleset/")])


def test_a_past_season_can_be_read_but_not_played(world):
    old, alpha = world.season, world.give_influence(world.ada, "Alpha")
    end_season()
    create_season(galaxy=line_galaxy(), rules=standard(), timetable=Timetable(every_seconds=60), seed=2)
    assert get(None, f"season/?season={old.pk}")["winner"] == world.red.pk
    assert [season["won_by"] for season in get(None, "seasons/")["results"]] == [None, "organiser"]
    assert get(None, f"planets/{alpha.pk}/")["owner"] == world.ada.pk
    assert get(None, f"standings/?season={old.pk}")["results"][0]["planets"] == 1
    assert post(world.cy, f"planets/{alpha.pk}/send/", ships=1).status_code == 409


def test_ships_are_sent_engaged_and_spent_on_bombs(world):
    alpha = world.give_influence(world.ada, "Alpha")
    assert post(world.cy, f"planets/{alpha.pk}/send/", ships=2).json()["ships"] == 2
    planet = get(None, f"planets/{alpha.pk}/")
    assert [(fleet["player"], fleet["ships"]) for fleet in planet["fleets"]] == [(world.cy.pk, 2)]
    assert planet["influence"] == [{"player": world.ada.pk, "clan": world.red.pk, "points": 100, "shadow": 0}]
    assert (planet["defence"], planet["battle"], planet["lead"]) == (0, None, 100)
    assert post(world.ada, f"planets/{alpha.pk}/engage/", clan=world.blue.pk).json() == {"ships": 2}
    hit = post(world.di, f"planets/{alpha.pk}/bomb/").json()
    assert (hit["type"], hit["working"]) == ("wormhole", False)
    assert post(world.bob, f"structures/{hit['id']}/repair/").json()["working"]
    assert_audit_is_clean()


def test_a_structure_is_built_upgraded_and_cleared(world):
    alpha = world.give_influence(world.ada, "Alpha")
    mine = post(world.ada, f"planets/{alpha.pk}/build/", type="mine", site=3).json()
    assert (mine["site"], mine["holder"]) == (3, world.ada.pk)
    assert post(world.cy, f"structures/{mine['id']}/upgrade/").status_code == 403
    assert post(world.ada, f"structures/{mine['id']}/upgrade/").json()["level"] == 2
    assert get(None, f"structures/{mine['id']}/")["level"] == 2
    assert api_client(world.cy).delete(f"{API}structures/{mine['id']}/").status_code == 403
    assert api_client(world.ada).delete(f"{API}structures/{mine['id']}/").status_code == 204
    assert not Structure.objects.filter(type="mine").exists()


def test_actions_come_with_prices_and_reasons(world):
    alpha = world.give_influence(world.ada, "Alpha")
    post(world.cy, f"planets/{alpha.pk}/send/", ships=2)

    def actions(player, query=""):
        listed = get(player, f"planets/{alpha.pk}/actions/{query}")["actions"]
        return {(entry["action"], entry["type"]): entry for entry in listed}

    own = actions(world.ada)
    assert (own["build", "mine"]["credits"], own["build", "mine"]["refusal"]) == (300, None)
    too_dear = {"code": "not_enough_credits", "detail": "That costs 2500 credits; you have 1000."}
    assert own["build", "jump_gate"]["refusal"] == too_dear
    assert own["send", None]["refusal"]["code"] == "friendly_planet"
    assert (own["engage", None]["ships"], own["engage", None]["clan"]) == (2, world.blue.pk)
    assert actions(world.ada, "?from_treasury=true")["build", "mine"]["refusal"]["code"] == "not_enough_credits"
    assert (actions(world.di)["bomb", None]["ships"], actions(world.di)["bomb", None]["refusal"]) == (3, None)
    assert get(world.di, f"planets/{alpha.pk}/actions/")["points_to_take"] == 101


def test_attacks_are_the_clans_secret(world):
    made = post(world.ada, "attacks/", planet=world.planet("Delta").pk, ships=2, at="2030-01-07T13:02:30+01:00")
    assert (made.status_code, made.json()["at"]) == (201, "2030-01-07T12:03:00Z")
    address = f"{API}attacks/{made.json()['id']}/"
    assert get(world.bob, "attacks/")["results"] == [made.json()]
    assert get(world.cy, "attacks/")["results"] == get(world.merc, "attacks/")["results"] == []
    assert api_client(world.cy).get(address).status_code == 404
    assert [api_client(player).delete(address).status_code for player in (world.cy, world.bob, world.ada)] == [
        404,
        403,
        204,
    ]
    assert get(world.ada, "attacks/")["results"] == []
    assert len(get(world.ada, "attacks/?status=cancelled")["results"]) == 1


def test_the_treasury_pays_for_research(world):
    assert post(world.bob, "treasury/", credits=1000).json() == {"clan": world.red.pk, "credits": 1000}
    assert post(world.bob, "research/", project="deep_drilling").status_code == 403
    assert post(world.ada, "research/", project="alchemy").status_code == 400
    made = post(world.ada, "research/", project="deep_drilling")
    assert (made.status_code, made.json()["status"]) == (201, "running")
    tree = get(world.bob, "research/")
    projects = {project["key"]: project for project in tree["projects"]}
    assert tree["results"] == [made.json()]
    assert [projects[key]["state"] for key in ("deep_drilling", "prefab_modules", "core_taps")] == [
        "running",
        "open",
        "locked",
    ]
    assert projects["deep_drilling"]["lost_credits"] == 500
    assert get(world.cy, "research/")["results"] == []
    address = f"{API}research/{made.json()['id']}/"
    assert [api_client(player).delete(address).status_code for player in (world.cy, world.ada)] == [404, 204]
    assert [line["amount"] for line in get(world.bob, "treasury/statement/")["results"]] == [500, -1000, 1000]


def test_a_statement_pages_through_everything_and_adds_up(world):
    rows = [{"source_kind": "galaxy", "target_kind": "player", "target_id": world.ada.pk}] * 80
    rows += [{"source_kind": "player", "source_id": world.ada.pk, "target_kind": "galaxy"}] * 80
    common = {"season": world.season, "turn": 0, "asset": "credits", "amount": 5, "reason": "correction"}
    LedgerEntry.objects.bulk_create(LedgerEntry(**common, **row) for row in rows)
    first = get(world.ada, "statement/?asset=credits")
    second = api_client(world.ada).get(first["next"]).json()
    lines = first["results"] + second["results"]
    assert (len({line["id"] for line in lines}), second["next"]) == (161, None)
    assert sum(line["amount"] for line in lines) == 1000
    assert len(get(world.bob, "statement/")["results"]) == 2


def test_standings_rank_clans_and_players_and_keep_wealth_secret(world):
    world.give_influence(world.cy, "Alpha", 120)
    play_turn()
    assert [(row["clan"], row["planets"]) for row in get(None, "standings/")["results"]] == [
        (world.blue.pk, 1),
        (world.red.pk, 0),
    ]
    assert get(None, "standings/players/")["results"][0]["influence"] == 150
    assert {row["credits"] for row in get(None, "standings/history/")["results"]} == {None}
    end_season()
    assert {row["credits"] for row in get(None, "standings/history/")["results"]} == {2000}


def test_private_routes_need_a_login(world):
    paths = ["attacks/", "attacks/calendar/", "research/", "treasury/", "statement/", "planets/1/actions/"]
    assert {api_client().get(API + path).status_code for path in paths} == {401}
    assert post(None, f"planets/{world.planet('Alpha').pk}/send/", ships=1).status_code == 401


@pytest.mark.parametrize("bad", [-1, 1.5, True, "NaN", 10**30, "1\0", [1]])
def test_bad_amounts_and_ids_change_nothing(world, bad):
    alpha, at = world.give_influence(world.ada, "Alpha").pk, time_of_turn(3)
    before = LedgerEntry.objects.count()
    answers = [
        post(world.cy, f"planets/{alpha}/send/", ships=bad),
        post(world.cy, f"planets/{alpha}/send/", ships=0),
        post(world.ada, f"planets/{alpha}/engage/", clan=bad),
        post(world.ada, f"planets/{alpha}/build/", type="mine", site=bad),
        post(world.ada, f"planets/{alpha}/build/", type=bad),
        post(world.cy, "attacks/", planet=bad, ships=1, at=at),
        post(world.cy, "attacks/", planet=alpha, ships=bad, at=at),
        post(world.cy, "attacks/", planet=alpha, ships=1, at=bad),
        post(world.ada, "treasury/", credits=bad),
        post(world.ada, "research/", project=bad),
    ]
    assert [answer.status_code for answer in answers] == [400] * len(answers)
    assert LedgerEntry.objects.count() == before
