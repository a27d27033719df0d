"""From a busy embedded site to PostgreSQL."""

import pytest
import requests
from django.db.models import Max
from django.test import Client

from battles.models import Battle
from campaign.models import LedgerEntry, Planet
from core.processes.site_setup import prepare_site
from seasons.audit import audit_site
from tests.crash.clients import playing
from tests.crash.link import Record
from tests.crash.scene import set_scene
from tests.support.site import wait_until

pytestmark = pytest.mark.postgres


def credits_until(entry_id, player):
    """By the ledger, which only grows, so it still tells the balance of an earlier moment."""
    entries = LedgerEntry.objects.filter(pk__lte=entry_id, asset="credits")
    return sum(
        sign * sum(entries.filter(**{f"{side}_kind": "player", f"{side}_id": player}).values_list("amount", flat=True))
        for side, sign in (("target", 1), ("source", -1))
    )


def test_a_backup_taken_under_load_on_sqlite_restores_into_postgresql(new_site, start_site, tmp_path):
    old, new, record = new_site(sqlite=True), new_site(), Record()
    with old.entered():
        prepare_site()
        accounts = set_scene(players=10, seed=1)
    server = start_site("serve", "--port", 0, PLANETWARS_HOME=old.home, PLANETWARS_RATE_LIMITS="off")

    def get(path):
        return requests.get(f"{server.url}/api/v1/{path}", timeout=60).json()

    with playing(accounts, [int(server.url.rpartition(":")[2])], record, seed=1):
        with old.entered():
            finished = Battle.objects.filter(status="finished").exclude(season=None).values_list("pk", flat=True)
            battles = wait_until(lambda: list(finished.all()), 180, "a finished battle")
        old.run("backup", tmp_path / "site.zip")
        later = len(record.acknowledged) + 2 * len(accounts)
        wait_until(lambda: len(record.acknowledged) > later)
    assert record.problems == []
    replays = [get(f"battles/{battle}/replay/") for battle in battles]
    server.destroy()

    new.run("restore", tmp_path / "site.zip")
    with new.entered():
        assert audit_site(replays=True) == []
        assert [Client().get(f"/api/v1/battles/{battle}/replay/").json() for battle in battles] == replays
        ledger, last = list(LedgerEntry.objects.order_by("pk").values()), LedgerEntry.objects.aggregate(id=Max("pk"))
        clients = [Client(headers={"Authorization": f"Bearer {account.token}"}) for account in accounts]
        balances = [client.get("/api/v1/me/").json()["credits"] for client in clients]
        at_peace = Planet.objects.filter(battle_id=None).earliest("pk")
        order = {"planet": at_peace.pk, "side": "buy", "quantity": 1, "price": 45}
        assert clients[0].post("/api/v1/orders/", order, "application/json").status_code == 201
    with old.entered():
        assert audit_site(replays=True) == []
        assert LedgerEntry.objects.count() > len(ledger)
        assert list(LedgerEntry.objects.filter(pk__lte=last["id"]).order_by("pk").values()) == ledger
        assert [credits_until(last["id"], account.player) for account in accounts] == balances
