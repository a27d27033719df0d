from datetime import timedelta
from itertools import combinations

import pytest
import requests

from battles.models import RoomEntry
from campaign.models import Fleet
from campaign.selectors.links import link_pairs
from clans.models import Clan, SiteSettings
from core.actions.current_season import current_season
from core.actions.refusals import Refusal
from core.models import Season
from seasons.audit import audit_site
from seasons.demo import Demo
from seasons.lifecycle import end_season
from tests.seasons.support import create
from tests.support.site import wait_until
from tests.support.world import make_player


def test_it_opens_on_a_young_season_and_carries_on_when_run_again(time):
    assert Demo(seed=1).open()
    season = current_season()
    assert (season.status, season.turn, season.next_turn_at) == ("running", 0, time.time + timedelta(seconds=20))
    homes = list(season.planets.exclude(clan=None))
    assert (season.planets.count(), {home.clan for home in homes}) == (40, set(Clan.objects.all()))
    assert set(combinations(sorted(home.pk for home in homes), 2)).isdisjoint(link_pairs(season))
    assert (RoomEntry.objects.count(), Fleet.objects.exists(), SiteSettings.read().guests_allowed) == (22, True, True)
    assert audit_site() == []

    assert not Demo(turn_seconds=5).open()
    assert (current_season(), current_season().timetable.every_seconds) == (season, 5)


def test_the_next_season_begins_a_little_after_one_ends(time):
    demo = Demo(seed=1)
    demo.open()
    first, clans = end_season(), set(Clan.objects.all())
    demo.renew()
    assert current_season() == first
    time.advance(minutes=1)
    demo.renew()
    assert (current_season().status, current_season().seed, set(Clan.objects.all())) == ("running", 2, clans)
    assert audit_site() == []


@pytest.mark.parametrize("ended", [False, True])
def test_it_keeps_its_hands_off_an_organisers_season(time, ended):
    create()
    if ended:
        end_season()
    with pytest.raises(Refusal, match="is not a demo"):
        Demo().open()
    time.advance(days=1)
    Demo().renew()
    assert (Season.objects.count(), SiteSettings.read().guests_allowed) == (1, False)


@pytest.mark.parametrize("with_season", [False, True])
def test_it_does_not_open_a_site_that_admits_by_invitation(time, with_season):
    SiteSettings.objects.create(sign_up="invitation")
    if with_season:
        create(preset="demo", ai_clans=0)
    with pytest.raises(Refusal, match="is not a demo"):
        Demo().open()


def test_it_does_not_open_a_site_whose_admin_has_no_season_yet(time):
    make_player("organiser", is_superuser=True)
    with pytest.raises(Refusal, match="is not a demo"):
        Demo().open()


def test_a_real_season_after_the_demo_admits_no_guests(time):
    create(preset="demo", ai_clans=0)
    Demo().open()
    end_season()
    create()
    assert not SiteSettings.read().guests_allowed


@pytest.mark.standalone
def test_the_demo_fights_outlives_kill_9_and_stops_cleanly(start_site):
    def read(site, route):
        return requests.get(f"{site.url}/api/v1/{route}/", timeout=60).json()

    def fought_after(site, earlier):
        return [it for it in read(site, "battles")["results"] if it["status"] == "finished" and it["id"] > earlier]

    first = start_site("demo", "--port", 0, "--turn-seconds", 2, "--seed", 1)
    wait_until(lambda: fought_after(first, 0), what="a battle's result")
    season, newest = read(first, "season")["id"], read(first, "battles")["results"][0]["id"]
    first.destroy()

    second = start_site("demo", "--port", 0)
    wait_until(lambda: fought_after(second, newest), what="a battle after the restart")
    assert read(second, "season")["id"] == season
    second.press_ctrl_c()
    assert second.wait() == 0
    assert "Traceback" not in first.output + second.output

    audit = start_site("audit", "--replays")
    assert (audit.wait(), audit.output) == (0, "The audit passed.\n")
