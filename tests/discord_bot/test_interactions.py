"""Playing from Discord. The site answers from threads of its own, so the data is committed."""

import re
import threading
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from nacl.signing import SigningKey

from battles.matches.services.times import propose_time
from campaign.models import Planet, ScheduledAttack
from core import clock
from discord_bot import answering, views
from discord_bot.interactions import EPHEMERAL
from seasons.membership.services import kick_member
from tests.discord_bot.conftest import IDS, link
from tests.matches.support import LEAGUE, attack
from tests.support.site import wait_until
from tests.support.world import fresh, page_client

pytestmark = [pytest.mark.standalone, pytest.mark.django_db(transaction=True)]
ADA, BOB, CY = IDS["ada"], IDS["bob"], IDS["cy"]


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    """A busy machine must not turn an answer into a deferral."""
    monkeypatch.setattr(views, "PATIENCE_SECONDS", 60)


def code_of(player):
    return re.search(r'data-copy="([^"]+)"', page_client(player).get("/discord/link/").text)[1]


def test_only_a_fresh_signature_of_discords_is_answered(discord, time, client):
    assert discord.interact(ADA, 1).json() == {"type": 1}
    assert discord.interact(ADA, 1, key=SigningKey(b"x" * 32)).status_code == 401
    assert discord.interact(ADA, 1, age=301).status_code == 401
    for headers in ({}, {"X-Signature-Ed25519": "zz", "X-Signature-Timestamp": "now"}):
        assert client.post("/discord/interactions/", {}, "application/json", headers=headers).status_code == 401


def test_a_member_links_their_account_and_joins_an_attack_by_a_button(discord, world):
    link("ada")
    assert "Link your account first" in discord.command(BOB, "briefing")["content"]
    code = code_of(world.bob)
    assert "wrong, used or too old" in discord.command(BOB, "link", code=code.replace(":", ":x", 1))["content"].replace(
        "\\", ""
    )
    assert "You now play here as bob" in discord.command(BOB, "link", code=code)["content"]
    assert "too old" in discord.command("999", "link", code=code)["content"]

    planned = discord.command(ADA, "attack", planet=discord.complete(ADA, "attack", "planet", "bra")["Bravo"], ships=2)
    assert f"with 2 ships at <t:{int(world.season.upcoming_turns(2)[-1].timestamp())}:f>" in planned["content"]
    briefing = discord.command(BOB, "briefing")
    assert briefing["flags"] & EPHEMERAL
    once, again = (discord.press(BOB, briefing, "Join: Bravo", id=7) for _ in range(2))
    assert once == again and "You attack Bravo with 3 ships" in once["content"]
    assert sorted(ScheduledAttack.objects.values_list("player__username", "ships")) == [("ada", 2), ("bob", 3)]


def test_plans_reach_no_outsider_by_completion_or_by_an_old_button(discord, world):
    link("ada", "bob", "cy")
    discord.command(ADA, "attack", planet="bravo", turns=5)
    briefing = discord.command(BOB, "briefing")
    assert len(discord.complete(BOB, "join", "attack")) == 1
    assert "An attack is planned" in discord.command(BOB, "planet", planet="Bravo")["content"]
    kick_member(player=world.ada, member=world.bob)
    for outsider in (BOB, CY, "999"):
        assert discord.complete(outsider, "join", "attack") == {}
        assert "planned" not in discord.command(outsider, "planet", planet="Bravo")["content"]
        assert "Bravo" not in discord.press(outsider, briefing, "Join")["content"]
    assert ScheduledAttack.objects.count() == 1


def test_a_match_is_filled_timed_reported_and_confirmed_without_the_site(discord, make_world):
    world = make_world(rules=LEAGUE)
    link("ada", "cy")
    alpha = world.give_influence(world.cy, "Alpha", 60)
    battle = attack(world, world.ada)
    discord.press(CY, discord.command(CY, "briefing"), "Sign up: Alpha")
    propose_time(player=world.ada, battle=battle, at=clock.now() + timedelta(days=1))
    assert (
        "A time is agreed"
        in discord.press(CY, discord.command(CY, "briefing"), "Accept 2030-01-08 12:00 UTC")["content"]
    )

    discord.command(ADA, "report", match=discord.complete(ADA, "report", "match")["Alpha"], result="won", score="2:1")
    assert discord.complete(ADA, "confirm", "match") == {}
    asked = discord.command(CY, "confirm", match="alpha")
    assert fresh(battle).running and "our defeat" in str(asked["components"])
    (choice,) = discord.complete(CY, "confirm", "match").values()
    assert "The result stands" in discord.command(CY, "confirm", match=choice)["content"]
    assert fresh(alpha).clan == world.red


def test_the_channel_sees_the_map_and_the_standings_with_names_as_text(discord, world):
    type(world.red).objects.filter(pk=world.red.pk).update(name="@everyone **Red**")
    world.give_influence(world.ada, "Alpha")
    picture, standings = discord.command("999", "map"), discord.command("999", "standings")
    assert not (picture["flags"] | standings["flags"]) & EPHEMERAL
    assert page_client().get(picture["embeds"][0]["image"]["url"])["Content-Type"] == "image/png"
    assert "@everyone" not in standings["content"] and "\\*\\*Red\\*\\*: 1 planet" in standings["content"]


def test_a_slow_answer_is_deferred_and_then_edited_in(discord, world, monkeypatch):
    link("ada")
    go_on, answer = threading.Event(), answering.answer
    monkeypatch.setattr(views, "PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(answering, "answer", lambda interaction: go_on.wait(60) and answer(interaction))
    discord.failures.append((404, {"message": "Unknown Webhook", "code": 10015}))
    assert discord.command(ADA, "attack", planet="Bravo") == {"flags": EPHEMERAL}
    assert discord.complete(ADA, "attack", "planet") == {}
    go_on.set()
    assert "You attack Bravo" in wait_until(lambda: discord.received["edit"])[0]["content"]


def test_nonsense_gets_a_sentence_and_changes_nothing(discord, world):
    link("ada")
    Planet.objects.filter(name="Echo").update(name="Bravo")
    assert "exactly one" in discord.command(ADA, "attack", planet="Bravo")["content"]
    assert "Ships needed" in discord.command(ADA, "attack", planet="Alpha", ships=9)["content"]
    assert "does not know" in discord.command(ADA, "dance")["content"]
    for custom_id in ("", "join:" + "9" * 30, "confirm:1", "join:²"):
        assert "no longer exists" in discord.interact(ADA, 3, {"custom_id": custom_id}).json()["data"]["content"]
    assert not ScheduledAttack.objects.exists()


def test_the_commands_are_registered_or_the_cause_is_named(discord, settings):
    call_command("discord", "register")
    (registered,) = discord.received["commands"][0]
    words = "link briefing map standings planet attack join report confirm"
    assert [option["name"] for option in registered["options"]] == words.split()
    settings.DISCORD_BOT_TOKEN = "another"
    with pytest.raises(CommandError, match=r"401.*Check DISCORD_BOT_TOKEN"):
        call_command("discord", "register")
