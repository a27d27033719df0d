"""Mentions and standing orders on the board."""

import pytest

from campaign.models import Planet
from clans.mentions.calling import MOST_MENTIONS_AN_HOUR
from clans.mentions.readers import names_on_board
from clans.messaging.services import block_sender
from clans.services.board import pin_post, unpin_post, write_post
from seasons.membership.services import kick_member
from tests.notifications.support import inbox
from tests.support.world import api_client, make_player, page_client


@pytest.fixture
def red(world):
    Planet.objects.filter(name="Bravo").update(name="Alpha <b>Prime")
    more = [make_player("bob two", world.red), make_player("_flo_", world.red, "officer")]
    return [world.ada, world.bob, *more]


@pytest.mark.parametrize(
    ("text", "called"),
    [
        ("@Bob, please join", ["bob"]),
        ("**@bob two** and @_flo_", ["bob two", "_flo_"]),
        ("@bob twofold", ["bob"]),
        ("@officers", ["_flo_"]),
        ("@ALL @bob @bob", ["bob", "bob two", "_flo_"]),
        ("@cy @ada @bobby me@bob `@bob` \\@bob [@bob](https://example.org/@all)", []),
    ],
)
def test_a_mention_calls_readers_only_and_each_once(world, red, text, called):
    write_post(player=world.ada, text=text)
    heard = [player.username for player in (*red, world.cy) for kind in inbox(player) if kind == "mentioned_on_board"]
    assert heard == called


def test_names_become_links_and_stay_text(world, red):
    alpha, prime = world.planet("Alpha"), world.planet("Alpha <b>Prime")
    html = names_on_board(world.season, world.red.pk).html("#alpha, #Alpha <b>Prime, #Nowhere, @_flo_ @all")
    assert f'href="/planets/{alpha.pk}/"' in html and f'href="/planets/{prime.pk}/"' in html
    assert ">#Alpha &lt;b&gt;Prime</a>, #Nowhere" in html
    assert ">@_flo_</a> <strong>@all</strong>" in html


def test_one_author_reaches_one_inbox_only_so_often(world, red, time):
    for text in ("@bob", "@all") * 4:
        write_post(player=world.ada, text=text)
    assert len(inbox(world.bob)) == MOST_MENTIONS_AN_HOUR
    write_post(player=red[2], text="@bob")
    time.advance(minutes=61)
    write_post(player=world.ada, text="@bob")
    assert len(inbox(world.bob)) == MOST_MENTIONS_AN_HOUR + 2


def test_a_blocked_author_calls_nobody_who_blocked_them(world):
    block_sender(player=world.bob, sender=world.ada)
    write_post(player=world.ada, text="@all @bob")
    assert inbox(world.bob) == []


def test_completion_offers_readers_and_planets(world, red):
    def offered(start, **thread):
        return api_client(world.ada).get("/api/v1/mentions/", {"start": start, **thread}).json()["mentions"]

    assert offered("@B") == ["@bob", "@bob two"]
    assert offered("@")[:2] == ["@all", "@officers"]
    assert offered("#al") == ["#Alpha", "#Alpha <b>Prime", "#Cobalt"]
    assert (offered("@cy"), offered("@cy", clan=world.blue.pk), offered("bob")) == ([], ["@cy"], [])


def test_one_post_is_the_standing_orders_and_only_the_clan_reads_them(world):
    def orders(player):
        return api_client(player).get("/api/v1/briefing/").json()["standing_orders"]

    old, new = (write_post(player=world.bob, text=text) for text in ("Hold #Alpha", "Take #Bravo"))
    for post in (old, new):
        pin_post(player=world.ada, post=post)
    assert (orders(world.bob), orders(world.cy), orders(world.merc)) == ("Take #Bravo", None, None)
    assert ">#Bravo</a>" in page_client(world.bob).get("/briefing/").text
    assert (inbox(world.bob), inbox(world.ada)) == (["orders_pinned"] * 2, [])
    kick_member(player=world.ada, member=world.bob)
    assert orders(world.bob) is None
    unpin_post(player=world.ada, post=new)
    assert orders(world.ada) is None
