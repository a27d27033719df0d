"""One season as outside programs see it, on a real server. These routes, fields and statuses never change."""

from datetime import datetime

import pytest
from django.core.management import call_command

from core.api import pagination
from tests.site.outside import Outsider, has
from tests.support.site import wait_until

pytestmark = pytest.mark.standalone


def test_a_season_from_outside(live_site, monkeypatch):
    monkeypatch.setattr(pagination, "PAGE_SIZE", 7)
    play_a_season(live_site, lambda *words: call_command("season", *words))


def play_a_season(site, season_command):
    visitor, ada, bob, cy = Outsider(site), Outsider(site, "ada"), Outsider(site, "bob"), Outsider(site, "cy")
    assert visitor.get("season/", 404)["code"] == "no_season"
    season_command("create", "--seed", "3")
    assert visitor.get("season/")["status"] == "preparing"
    season_command("start")
    read_as_a_visitor(visitor)
    red, blue = form_clans(ada, bob, cy)
    make_a_treaty(ada, cy, red, blue)
    home, target, _ = [it["id"] for it in visitor.get("galaxy/")["planets"] if is_plain(visitor, it)][:3]
    trade(ada, bob, home)
    build_and_research(ada, bob, home)
    invade(cy, target, lambda: season_command("turn"))
    practise(ada, cy)
    follow_the_feed(visitor)

    old = visitor.get("season/")["id"]
    season_command("end")
    season_command("create", "--seed", "4")
    season_command("start")
    assert visitor.get(f"season/?season={old}")["status"] == "ended"
    assert home in [planet["id"] for planet in visitor.get(f"galaxy/?season={old}")["planets"]]
    assert home not in [planet["id"] for planet in visitor.get("galaxy/")["planets"]]
    assert visitor.every(f"trades/?season={old}") and not visitor.every("trades/")
    cy.post(f"planets/{home}/send/", 409, ships=1)


def is_plain(client, planet):
    unclaimed = not (planet["clan"] or planet["artefact"] or planet["chickens"] or planet["defence"])
    return unclaimed and len(client.get(f"planets/{planet['id']}/")["structures"]) == 1


def read_as_a_visitor(visitor):
    season = visitor.get("season/")
    assert (season["status"], season["upcoming_turns"][0]) == ("running", season["next_turn_at"])
    assert len({datetime.fromisoformat(time) for time in season["upcoming_turns"]}) >= 10
    galaxy = visitor.request("GET", "galaxy/", 200)
    assert has(galaxy.json()["planets"][0], "id name x y clan owner") and has(galaxy.json()["links"][0], "a b strength")
    visitor.request("GET", "galaxy/", 304, {"If-None-Match": galaxy.headers["ETag"]})
    assert "/api/v1/galaxy/" in visitor.get("schema/")["paths"]
    visitor.request("GET", "ruleset/", 200, {"Accept": "text/html"})
    visitor.get("me/", 401)
    visitor.request("GET", "season/", 401, {"Authorization": "Bearer wrong"})
    visitor.post("tokens/", 401, username="ada", password="not her password")
    assert "password" in visitor.post("players/", 400, username="di")["fields"]
    visitor.get("season/?season=x", 400)
    for path in ("season/?season=999999", "planets/999999/", "planets/-1/", "nothing/"):
        visitor.get(path, 404)
    visitor.request("POST", "players", 404, allow_redirects=False)
    visitor.request("POST", "players/", 413, json={"username": "x" * 2**20})


def form_clans(ada, bob, cy):
    red = ada.post("clans/", 201, name="赤" * 40, tag="RED", password="sesame", colour="#cc3344")["id"]
    cy.post("clans/", 409, name="Blue", tag="red")
    cy.post("clans/", 400, name="Blue", tag="B")
    blue = cy.post("clans/", 201, name="Blue", tag="B2")["id"]
    bob.post(f"clans/{blue}/join/")
    cy.post(f"clans/{blue}/officers/", player=bob.id)
    bob.post(f"clans/{blue}/kick/", 403, player=cy.id)
    assert bob.get("me/")["clan"] == blue and has(bob.get("me/"), "id username clan credits ships")
    return red, blue


def make_a_treaty(ada, cy, red, blue):
    ada.post("treaties/", 409, clan=red, kind="alliance")
    offer = ada.post("treaties/", 201, clan=blue, kind="research")
    assert offer["status"] == "offered" and offer in cy.every("treaties/")
    assert cy.post(f"treaties/{offer['id']}/accept/")["status"] == "active"
    cy.delete(f"treaties/{offer['id']}/", 200)
    assert cy.get(f"treaties/{offer['id']}/")["status"] == "ending"


def trade(ada, bob, planet):
    terms = {"planet": planet, "side": "buy", "quantity": 10, "price": 45}
    bought = ada.post("orders/", 201, key="first", **terms)
    assert ada.post("orders/", 201, key="first", **dict(reversed(terms.items()))) == bought
    ada.post("orders/", 422, key="first", **terms | {"quantity": 1})
    assert (bought["status"], bought["remaining"], ada.get("me/")["credits"]) == ("filled", 0, 550)
    for change in ({"price": 7}, {"quantity": 1000}):
        ada.post("orders/", 409, **terms | change)
    offer = ada.post("orders/", 201, **terms | {"side": "sell", "price": 20})
    bob.post("orders/", 201, **terms | {"quantity": 4, "price": 30})
    assert bob.get(f"planets/{planet}/book/") == {"bids": [], "asks": [{"price": 20, "quantity": 6}]}
    trades = [(it["buyer"], it["seller"], it["quantity"], it["price"]) for it in bob.every(f"trades/?planet={planet}")]
    assert trades == [(bob.id, ada.id, 4, 20), (ada.id, None, 10, 45)]
    bob.delete(f"orders/{offer['id']}/", 404)
    ada.delete(f"orders/{offer['id']}/")
    assert ada.get(f"orders/{offer['id']}/")["status"] == "cancelled"


def build_and_research(ada, bob, planet):
    rules = ada.get("ruleset/")
    assert "mine" in rules["structures"]
    ada.post(f"planets/{planet}/build/", 403, type="mine")
    project = next(iter(rules["research"]["projects"]))
    bob.post("research/", 409, project=project)
    assert bob.every("research/") == []


def invade(cy, planet, run_turn):
    times = cy.get("season/")["upcoming_turns"]
    attack = cy.post("attacks/", 201, planet=planet, ships=1, at=times[5])
    assert cy.every("attacks/") == [attack] and cy.get("me/")["ships"] == 2
    cy.delete(f"attacks/{attack['id']}/")
    cy.post(f"planets/{planet}/send/", 409, ships=4)
    cy.post(f"planets/{planet}/send/", ships=3)
    shown = cy.get(f"planets/{planet}/")
    assert has(shown, "influence structures defence battle") and shown["fleets"][0]["player"] == cy.id
    cy.request("POST", "room/", 400, data={"mercenary": "true"})
    cy.post("room/", autopilot=True)
    with cy.socket("/ws/events/") as hear:
        latest = hear()["latest"]
        run_turn()
        assert hear()["latest"] > latest
    [battle] = wait_until(lambda: cy.every(f"battles/?planet={planet}&status=finished"))
    assert has(battle, "commanders turn to_move deadline state") and battle["attackers"] == [cy.id]
    assert battle["winner"] in ("attacker", "defender") and cy.get(f"battles/{battle['id']}/replay/")["seed"]
    cy.delete("room/")


def practise(ada, spectator):
    battle = ada.post("practice/", 201, level="recruit")
    assert (battle["status"], battle["turn"], battle["to_move"], battle["winner"]) == ("running", 0, "attacker", None)
    path, move = f"battles/{battle['id']}", {"turn": 0, "orders": [{"deploy": "b1", "lane": 0}], "end_turn": True}
    with spectator.socket(f"/ws/{path}/") as hear:
        assert hear()["turn"] == 0
        spectator.post(f"{path}/orders/", 403, **move)
        ada.post(f"{path}/orders/", 409, **move | {"orders": move["orders"] * 2})
        ada.post(f"{path}/orders/", **move)
        assert hear()["turn"] > 0
    ada.post(f"{path}/orders/", 409, **move)
    ada.post(f"{path}/report/", 403, winner="attacker")
    ada.post(f"{path}/seat/", autopilot=True)
    wait_until(lambda: ada.get(f"{path}/")["status"] == "finished")


def follow_the_feed(visitor):
    ids = [event["id"] for event in visitor.every("events/?after=0")]
    assert len(ids) > 7 and ids == sorted(set(ids))
    assert visitor.get(f"events/?after={ids[2]}")["results"][0]["id"] == ids[3]
