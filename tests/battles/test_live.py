"""The socket, and the example bot against a real server."""

import os
import subprocess
import sys

import pytest
from channels.db import database_sync_to_async as in_thread

from battles.models import Battle
from battles.services.chat import say
from battles.services.moderation import remove_chat_message
from battles.services.moves import give_orders
from battles.services.practice import start_practice
from core.actions.jobs import run_due_jobs
from tests.support.site import ROOT
from tests.support.sockets import PATIENCE_SECONDS, open_socket
from tests.support.world import PASSWORD, make_player


@pytest.fixture
def battle(transactional_db, time):
    return start_practice(player=make_player("eve"), level="recruit")


async def test_a_spectator_hears_each_move_and_the_chat_but_never_the_seed(battle):
    def play():
        give_orders(player=battle.owner, battle=battle, turn=0, orders=[{"deploy": "b1", "lane": 0}], end_turn=True)
        run_due_jobs()
        remove_chat_message(message=say(player=battle.owner, battle=battle, text="gg"))

    async with open_socket(f"/ws/battles/{battle.pk}/") as socket:
        greeting = await socket.receive_json_from(PATIENCE_SECONDS)
        await in_thread(play)()
        mine, answer, chat, removal = [await socket.receive_json_from(PATIENCE_SECONDS) for _ in range(4)]
    async with open_socket(f"/ws/battles/{battle.pk + 1}/") as socket:
        assert not socket.accepted

    assert [message["battle"]["turn"] for message in (greeting, mine, answer)] == [0, 1, 2]
    assert mine["frames"][0]["happenings"] and answer["frames"][0]["state"] == answer["battle"]["state"]
    assert chat["message"]["text"] == "gg"
    assert removal == {"type": "chat_removed", "id": chat["message"]["id"]}
    assert str(battle.seed) not in str([greeting, mine, answer])


@pytest.mark.standalone
def test_the_example_bot_plays_a_battle_to_its_end(live_site, settings):
    settings.RATE_LIMITS_ON = False
    make_player("robby")
    command = [sys.executable, "-I", ROOT / "docs/examples/practice_bot.py", live_site, "robby"]
    environment = {**os.environ, "BOT_PASSWORD": PASSWORD, "no_proxy": "127.0.0.1"}

    run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=200)

    battle = Battle.objects.get()
    assert f"The {battle.winner} won" in run.stdout, run.stderr
    assert (battle.status, battle.seats.get().turns_in_person) == ("finished", (battle.turn + 1) // 2)
