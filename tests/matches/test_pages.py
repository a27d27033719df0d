import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from battles.matches.services.line_ups import sign_up
from battles.matches.views.page import MESSAGES_SHOWN
from campaign.services.research import queue_research
from tests.battles.support import enter
from tests.matches.support import attack, disputed, duel, make_referee, post, told
from tests.support.world import api_client, page_client

LANE_WORDS = r"\blanes?\b|autopilot|doctrine|perk|practi[cs]e|\bodds\b|tower|deit|commander|technolog|\blabs?\b"


def words(address, player=None):
    response = page_client(player).get(address, follow=True)
    assert response.status_code == 200, address
    return " ".join(strip_tags(re.sub(r"<script.*?</script>", "", response.content.decode(), flags=re.S)).split())


@pytest.mark.parametrize("line_ups", ["players", "autohost"])
def test_a_season_of_matches_says_nothing_of_the_lane_battle(make_league, line_ups):
    world = make_league(matches={"line_ups": line_ups})
    home = world.give_influence(world.ada, "Bravo")
    world.place("mine", "Bravo")
    if line_ups == "autohost":
        enter(world.ada)
    battle = attack(world, world.ada)
    pages = [
        *map(reverse, ("galaxy", "rules", "room", "battles", "matches", "attacks", "account", "standings", "clans")),
        *(reverse(name, args=[world.red.pk]) for name in ("clan", "clan-planets", "clan-research")),
        *(reverse("planet", args=[planet.pk]) for planet in (home, battle.planet, world.planet("Cobalt"))),
        reverse("player", args=[world.ada.pk]),
        reverse("battle", args=[battle.pk]),
    ]
    pattern = LANE_WORDS + "|battle room|autohost" * (line_ups == "players")
    found = {
        (page, hit)
        for page in pages
        for player in (world.ada, None)[: 2 if page == "/" else 1]
        for hit in re.findall(rf".{{0,40}}(?:{pattern}).{{0,40}}", words(page, player), re.I)
    }
    assert sorted(found) == []


def test_what_has_an_advantage_is_offered_and_in_the_manual(make_league):
    world = make_league(
        battle={"units": {"b2": {"advantage": "may build bombers"}}},
        research={"projects": {"composite_armour": {"advantage": "+100 points"}}},
    )
    home = world.give_influence(world.ada, "Alpha")
    world.give(world.red, credits=10_000)
    for address, expected in (
        (reverse("rules"), ["may build bombers", "+100 points", "Not showing up loses"]),
        (reverse("planet", args=[home.pk]), ["may build bombers"]),
        (reverse("clan-research", args=[world.red.pk]), ["+100 points"]),
    ):
        page = words(address, world.ada)
        assert [each for each in expected if each not in page] == []
        assert "Field logistics" not in page
    assert world.rules.technologies == ("b2",)
    queue_research(player=world.ada, project="composite_armour")


def test_my_matches_say_who_must_act(world):
    world.give_influence(world.cy, "Alpha")
    battle = attack(world, world.ada)
    assert "Players wanted Alpha" in words("/matches/", world.di)
    assert "Your clan needs players" in words("/matches/", world.di)
    sign_up(player=world.di, battle=battle)
    assert "My matches Alpha" in words("/matches/", world.di)
    assert "Other open matches Alpha" in words("/matches/", world.cy)
    assert api_client(world.cy).post("/api/v1/room/", {"autopilot": False}).json()["code"] == "no_room"


def test_the_queue_shows_both_stories_and_keeps_a_referee_from_their_own_match(world):
    disputed(world)
    page = words("/matches/queue/", make_referee())
    assert all(each in page for each in ("Attackers won", "We never played", "Rule on this match"))
    assert "Rule on this match" not in words("/matches/queue/", make_referee("biased", world.red))


def test_the_chat_is_shown_and_the_other_side_hears_of_it_once(world):
    battle = duel(world)
    for text in ("Tonight?", "Or <b>Sunday</b>?"):
        post(world.ada, battle, "chat", text=text)
    assert "Or &lt;b&gt;Sunday&lt;/b&gt;?" in words(f"/battles/{battle.pk}/")
    assert (told(world.cy).count("chat"), told(world.ada).count("chat")) == (1, 0)


def test_a_long_chat_is_read_a_page_at_a_time(make_league):
    battle = duel(world := make_league())
    lines = [battle.chat.create(player=world.ada, text=f"line-{n}.") for n in range(MESSAGES_SHOWN + 1)]
    address, link = f"/battles/{battle.pk}/", f"?chat={lines[1].pk}"
    newest, earlier = page_client(world.bob).get(address).text, words(address + link, world.bob)
    assert "line-1." in newest and "line-0." not in newest and link in newest
    assert "line-0." in earlier and "line-1." not in earlier and "Newest messages" in earlier
