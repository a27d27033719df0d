import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import LedgerEntry, Planet, Research
from campaign.selectors import statement
from campaign.services.research import pay_into_treasury
from tests.campaign.helpers import end_season
from tests.campaign.scenery import CLAN_PANELS, PLAYER_PANELS, furnish, panel
from tests.support.world import make_player, page_client


@pytest.fixture
def busy(world, time):
    return furnish(world, time)


def test_private_panels_are_empty_for_everybody_else(busy):
    for name in ("clan_treasury", "clan_research"):
        assert "<section" in panel(busy, name, busy.red, busy.bob)
        assert [panel(busy, name, busy.red, reader) for reader in (busy.cy, busy.merc, None)] == [""] * 3
    assert panel(busy, "player_statement", busy.ada, busy.bob) == ""
    assert "Hangar" in panel(busy, "player_holdings", busy.ada, busy.ada)
    assert "Hangar" not in panel(busy, "player_holdings", busy.ada, busy.bob)


def test_technologies_name_their_source(busy):
    html = panel(busy, "clan_technologies", busy.red)
    assert all(words in html for words in ("2 of 16", "Alpha", f"shared by {busy.blue.tag}", "Needs the tier below"))


def test_research_names_the_loss_and_shows_the_breakdown(busy):
    html = panel(busy, "clan_research", busy.red, busy.ada)
    assert 'data-confirm="Cancelling returns 2,200 credits. 400 credits are lost. Also cancelled: Reinforced' in html
    assert "<summary>38</summary>" in html
    assert html.count('class="project"') == len(busy.rules.research.projects)
    assert "Cancel project" not in panel(busy, "clan_research", busy.red, busy.bob)


def test_the_panels_forms_pay_queue_and_cancel(world):
    client = page_client(world.ada)
    assert client.post("/treasury/deposit/", {"deposit-credits": " 1,000 "}).status_code == 302
    client.post("/research/queue/", {"project": "deep_drilling"})
    client.post(f"/research/{Research.objects.get(status='running').pk}/cancel/")
    assert "500" in panel(world, "clan_treasury", world.red, world.ada)
    assert (world.wallet(world.ada).credits, Research.objects.get().status) == (0, "cancelled")


def test_a_statement_is_filtered_and_paged(busy):
    for _ in range(15):
        pay_into_treasury(player=busy.ada, credits=1)
    first = panel(busy, "player_statement", busy.ada, busy.ada)
    assert (first.count('id="line-'), "Older" in first, "Starting grant" in first) == (15, True, False)
    ships = panel(busy, "player_statement", busy.ada, busy.ada, "?statement-asset=ships&statement-before=x")
    assert (ships.count('id="line-'), "Older" in ships) == (2, False)


def test_the_csv_is_whole_and_keeps_names_as_text(busy, monkeypatch):
    monkeypatch.setattr(statement, "_BATCH", 2)
    Planet.objects.filter(name="Bravo").update(name='=HYPERLINK("x"),\n1')
    response = page_client(busy.ada).get("/statement.csv")
    rows = list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))
    assert sum(int(row["amount"]) for row in rows if row["asset"] == "credits") == busy.wallet(busy.ada).credits
    assert {row["planet"] for row in rows if row["asset"] == "influence"} == {'\'=HYPERLINK("x"),\n1'}
    assert b"ada" in page_client(busy.bob).get("/treasury/statement.csv").getvalue()
    assert b"ada" not in page_client(busy.cy).get("/treasury/statement.csv").getvalue()


def test_panels_cost_the_same_with_more_of_everything_and_outlast_the_season(busy):
    def counts():
        found = {}
        for name in CLAN_PANELS + PLAYER_PANELS:
            with CaptureQueriesContext(connection) as queries:
                assert "<section" in panel(busy, name, busy.red if name in CLAN_PANELS else busy.ada, busy.ada)
            found[name] = len(queries)
        return found

    before = counts()
    for name, unit in (("Delta", "c2"), ("Echo", "d2"), ("Foxtrot", "e2")):
        busy.give_influence(busy.ada, name, 900)
        busy.place(f"tech_{unit}", name)
        busy.place("mine", name)
        pay_into_treasury(player=make_player(f"new-{unit}", busy.red), credits=5)
    assert LedgerEntry.objects.count() > 25
    assert counts() == before
    end_season()
    assert counts().keys() == before.keys()
