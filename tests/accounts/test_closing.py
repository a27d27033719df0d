import json

import pytest
from django.apps import apps

from accounts.services.closing import ban_player, delete_account, unban_player
from accounts.services.naming import rename_player
from battles.models import ChatMessage, RoomEntry
from clans.models import Player, Post
from clans.services.commanders import customise_commander
from core.actions.jobs import run_due_jobs
from core.actions.refusals import Refusal
from core.events import event_text, events_about
from market.services.orders import place_order
from seasons.membership.services import join_clan
from tests.accounts.support import ask_for_token, bot, is_signed_in, refusal, sign_up
from tests.battles.support import duel, problems, seat
from tests.campaign.helpers import refused
from tests.support.world import PASSWORD, api_client, fresh, make_player, page_client


def whole_database():
    return str([list(model._base_manager.values()) for model in apps.get_models()])


@pytest.fixture
def busy(world):
    """Ada, now called Quintessa, is in a battle, with an order, a post, a line of chat and an address."""
    ada = rename_player(player=world.ada, username="Quintessa")
    Player.objects.filter(pk=ada.pk).update(email="quintessa@example.org", discord_id="80351110224678912")
    customise_commander(player=ada, name="Admiral Quintessa")
    world.give_influence(ada, "Bravo", 200)
    place_order(player=ada, planet=world.planet("Echo"), side="buy", quantity=2, price=10)
    world.battle = duel(world, in_person=True)
    Post.objects.create(clan=world.red, author=ada, text="Quintessa was here")
    ChatMessage.objects.create(battle=world.battle, player=ada, text="Quintessa says hello")
    return world


def test_deletion_in_mid_battle_leaves_no_name_and_breaks_nothing(busy):
    browser, program = page_client(fresh(busy.ada)), bot("Quintessa")
    assert refusal(program.post("/api/v1/me/delete/", {"password": "nope"})) == (403, "wrong_password")
    assert "Quintessa" in whole_database()
    assert program.post("/api/v1/me/delete/", {"password": PASSWORD}).status_code == 204

    stored = whole_database().lower()
    assert "quintessa" not in stored and "80351110224678912" not in stored
    assert not is_signed_in(browser) and not is_signed_in(program)
    assert seat(busy.battle, busy.ada).autopilot and fresh(busy.bob).role == "founder"
    assert not busy.ada.known_addresses.exists()
    delete_account(player=busy.cy)
    run_due_jobs()
    assert fresh(busy.battle).status == "finished" and problems(busy) == []
    assert "[deleted" in page_client().get(f"/players/{busy.ada.pk}/").text
    assert sign_up("Quintessa").status_code == 201


@pytest.mark.parametrize("start", [False, True])
def test_the_page_deletes_an_account_without_a_password_by_its_name(make_world, start):
    world = make_world(start=start)
    world.merc.set_unusable_password()
    world.merc.save(update_fields=["password"])
    client = page_client(world.merc)
    assert client.post("/account/delete/", {"password": "ada", "action_page": "/account/"}).status_code == 403
    assert client.post("/account/delete/", {"password": "Merc"}).url == "/"
    assert fresh(world.merc).closure == "deleted"


def test_the_only_admin_stays(time):
    boss = make_player("boss", is_superuser=True)
    for close in (ban_player, delete_account):
        with pytest.raises(Refusal, match="only admin"):
            close(player=boss)
    assert fresh(boss).username == "boss"


def test_a_ban_ends_everything_and_lifting_it_revives_no_session(busy):
    browser, sleeper, program = page_client(fresh(busy.ada)), page_client(fresh(busy.ada)), bot("Quintessa")
    ban_player(player=busy.ada)
    assert not is_signed_in(browser) and not is_signed_in(program)
    assert refusal(ask_for_token("Quintessa")) == (403, "account_banned")
    assert not RoomEntry.objects.filter(player=busy.ada).exists()
    assert busy.wallet(busy.ada).escrow == 0 and problems(busy) == []
    unban_player(player=busy.ada)
    assert not is_signed_in(sleeper) and not is_signed_in(program)
    assert ask_for_token("Quintessa").status_code == 201


def test_a_ban_is_no_way_round_approval(world):
    applicant = make_player("applicant", is_active=False, closure="pending")
    with refused("not_approved"):
        ban_player(player=applicant)


def test_renaming_reaches_past_events(world):
    join_clan(player=world.merc, clan=world.red)
    with pytest.raises(Refusal, match="taken"):
        rename_player(player=world.merc, username="BOB")
    rename_player(player=world.merc, username="MERC")
    assert "MERC" in event_text(events_about(None, "player", world.merc.pk)[0])


def test_the_export_has_the_players_rows_and_no_secret(busy):
    Post.objects.create(clan=busy.red, author=busy.bob, text="Bob's own words")
    response = bot("Quintessa").get("/api/v1/me/export/")
    export, ada = json.loads(response.content), fresh(busy.ada)
    assert export["player"]["email"] == "quintessa@example.org"
    assert {"clans.post.author", "market.order.player", "battles.seat.player"} <= set(export["related"])
    assert export["ledger"] and export["events"]
    secrets = [ada.password, ada.api_tokens.get().digest, ada.known_addresses.get().digest, "seed", "Bob's own words"]
    assert [secret for secret in secrets if secret in response.text] == []
    assert "attachment" in page_client(ada).get("/account/export/")["Content-Disposition"]
    assert api_client().get("/api/v1/me/export/").status_code == 401
