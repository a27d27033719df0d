"""A reader who opens a past season stays in it, until they ask for the present."""

import html
import re
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from django.urls import resolve

from campaign.services.announcements import set_house_rules
from core.ruleset import merged
from core.web.links import PAGES_OF_A_SEASON
from seasons.lifecycle import end_season
from seasons.rule_changes.services import change_rules
from tests.pages.scenes import Busy
from tests.pages.visits import at
from tests.support.world import page_client

pytestmark = pytest.mark.standalone

BANNER = "You are looking at a past season"
LINK = re.compile(r'<a\b[^>]*?\shref="([/?][^"]*)"(?! data-present| rel="nofollow)')  # A post's links are its author's.


@pytest.fixture
def past(db, staged):
    scene = Busy()
    set_house_rules(season=scene.season, text="Be kind")
    rules = merged({"start": {"credits": 777}}, base=scene.season.rules)
    change_rules(season=scene.season, rules=rules, based_on=scene.season.ruleset_id)
    end_season()
    scene.first = scene.season
    scene.open_season("Second")
    return scene


def test_every_link_between_a_past_seasons_pages_stays_in_it(past):
    client, waiting, seen = page_client(past.ada), [at("standings", season=past.first.pk)], {"standings"}
    while waiting:
        page = client.get(address := waiting.pop())
        assert page.status_code == 200, address
        if page["Content-Type"] == "image/png":
            continue
        assert BANNER in page.text, address
        assert 'id="guide"' not in page.text
        for link in (urljoin(address, html.unescape(href)) for href in LINK.findall(page.text)):
            name, seasons = resolve(urlsplit(link).path).view_name, parse_qs(urlsplit(link).query).get("season", [])
            if name in PAGES_OF_A_SEASON:
                assert len(seasons) == 1, f"{link} on {address}"
                if name not in seen and seasons == [str(past.first.pk)]:
                    seen.add(name)
                    waiting.append(link)
    assert seen == PAGES_OF_A_SEASON


def test_the_ways_into_a_past_season_and_out_of_it(past):
    client, old = page_client(past.ada), past.first.pk
    for route in ("planet", "market-planet"):
        assert client.get(at(route, past.home, page=2)).url == at(route, past.home, page=2, season=old)

    page = client.get(at("market", season=old)).text
    assert page.count(f'<input type="hidden" name="season" value="{old}">') == 1
    assert '<a href="/" data-present>' in page
    assert f'href="{at("room")}"' in page

    for present in (at("market"), at("market", season=past.season.pk)):
        page = client.get(present).text
        assert BANNER not in page
        assert 'id="guide"' in page
        assert f'href="{at("standings")}"' in page
