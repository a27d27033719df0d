"""What is switched off leaves no trace on any page, and its routes answer 409."""

import re
from collections import Counter, deque
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

import pytest
from django.urls import resolve

from battles.models import Battle
from campaign.models import Planet, Research, Structure, Victory
from campaign.services.ships import send_ships
from clans.models import Clan, Player, Treaty
from core.actions.current_season import current_season
from core.models import Season, StoredRuleset
from core.ruleset import merged
from core.ruleset.switches import SWITCHES
from market.models import Order
from seasons.audit import audit_site
from seasons.homes import grant_influence
from seasons.presets import presets
from seasons.turns import run_turn_now
from tests.seasons.support import begin, play_turns
from tests.seasons.test_switches import off
from tests.site import rights
from tests.support.world import api_client, make_player, page_client, under_gate

TRACES = {
    "market": r"market|\blocals\b|\btrad(e|es|ed|ing)\b|order book|order filled|escrow|\bsold\b"
    r"|\b(buy|sell|filled|open) orders?\b|orders (and|are)",
    "research": r"research",
    "structures": r"structure|\bbuild|\bmines?\b|wormhole|\bbomb|\btowers?\b|deit(y|ies)|\blabs?\b|technolog"
    r"|\brepair|\bruin|\braid(s|ing)?\b|factor(y|ies)|jump gate|fleet command|stabiliz|\bdefences\b|free site",
    "treaties": r"treat(y|ies)|diplomac|ceasefire|alliance|\ball(y|ies)\b|partner|at war",
    "chickens": r"chicken|\bswarm\b|infest",
}
EVERYTHING = "|".join([*TRACES.values(), "credits|treasury"])
ROUTES = {
    "market": r"market|api-(orders?|book|takeover|trades)\b",
    "research": r"research",
    "structures": r"structure|bomb|clear-site|deities|api-(build|upgrade|repair)",
    "treaties": r"treat(y|ies)|diplomacy",
}


class Page(HTMLParser):
    """What a reader sees or hears, and where links and forms lead."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.links = [], []
        self.feed(re.sub(r"<script.*?</script>", "", html, flags=re.DOTALL))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.texts += [attributes.get(name) or "" for name in ("title", "aria-label", "alt", "data-confirm", "action")]
        if tag == "a" and "download" not in attributes:
            self.links.append(attributes.get("href", ""))

    def handle_data(self, data):
        self.texts.append(" ".join(data.split()))


def traces(pattern, player, each=1, queries=False):
    """Follow links to `each` pages of every route, and give each text that matches and each link that is refused."""
    client, waiting, seen, kinds, found = page_client(player), deque(["/"]), {"/"}, Counter(), set()
    while waiting:
        address = waiting.popleft()
        name = resolve(urlsplit(address).path).url_name
        query = re.findall(r"([\w-]+)=", urlsplit(address).query)
        kinds[kind := (name, *query[-1:])] += 1
        if kinds[kind] > (queries if query else each):
            continue
        response = client.get(address, follow=True)
        if response.status_code == 409:
            found.add(f"{name}: refused")
        if response["Content-Type"].startswith("text/html"):
            page = Page(response.text)
            found |= {f"{name}: {text}" for text in page.texts if re.search(pattern, text, re.IGNORECASE)}
            links = {urljoin(address, link).partition("#")[0] for link in page.links}
            waiting += sorted(new := {link for link in links - seen if re.match(r"/(?!api/|static/)", link)})
            seen |= new
    return sorted(found)


def short_season(*switches):
    toml = "".join(f"{switch}.enabled = false\n" for switch in switches) + "victory.last_turn.turn = 4\n"
    begin(ruleset_file=toml.encode(), ai_clans=2, ai_players=2)


def a_member():
    return make_player("ada", Clan.objects.filter(planets__isnull=False).first(), role="officer")


def test_a_season_with_everything_off_plays_to_its_end_without_a_trace_of_it(time):
    short_season(*SWITCHES)
    # Whichever way so few battles go, somebody then has a planet to win with.
    settler, home = Player.objects.filter(clan__isnull=False).earliest("pk"), Planet.objects.earliest("number")
    under_gate(lambda season: grant_influence(season, settler, home, 1000))
    play_turns(time, 3)
    assert Battle.objects.filter(status="finished").exists()
    member = a_member()
    found = traces(EVERYTHING, member, each=2, queries=True) + traces(EVERYTHING, make_player("merc"))
    while current_season().under_way:
        play_turns(time, 1)
    assert not (found := sorted({*found, *traces(EVERYTHING, None)})), "\n".join(found)
    assert Victory.objects.get().clan and not audit_site()
    assert not any(model.objects.exists() for model in (Order, Research, Treaty))
    assert set(Structure.objects.values_list("kind", "level", "health_percent")) == {
        ("wormhole", 1, 100),
        ("artefact", 1, 100),
    }


def test_a_league_with_everything_off_has_no_trace_of_it_either(make_world):
    league = presets()["league"].ruleset.model_dump(mode="json", include={"autohost", "matches"})
    world = make_world(rules=league | off(*SWITCHES))
    world.give_influence(world.cy, "Alpha")
    send_ships(player=world.ada, planet=world.planet("Alpha"), ships=2)
    run_turn_now()
    assert world.planet("Alpha").battle_id
    assert not (found := traces(EVERYTHING, world.ada)), "\n".join(found)


@pytest.mark.parametrize("switch", SWITCHES)
def test_each_switch_alone_takes_its_own_traces_and_leaves_the_others(make_world, switch):
    world = make_world(rules=off(switch))
    world.give_influence(world.ada, "Alpha")
    found = traces("|".join(TRACES.values()), world.ada)
    left = {name: [text for text in found if re.search(words, text, re.IGNORECASE)] for name, words in TRACES.items()}
    assert not (own := left.pop(switch) + [text for text in found if text.endswith(": refused")]), "\n".join(own)
    assert all(left.values())


def test_the_routes_of_what_is_off_answer_409(scene):
    Season.objects.update(ruleset=StoredRuleset.keep(merged(off(*SWITCHES), scene.season.rules)))
    for switch, names in ROUTES.items():
        rows = [row for row in rights.table(scene) if re.search(names, row.name)]
        assert rows
        for row in rows:
            response = row.send((api_client if row.is_api else page_client)(scene.ada))
            assert response.status_code == 409, row.request
            assert response.json()["code"] == f"{switch}_off" if row.is_api else "is played without" in response.text
