import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group

from accounts.models import KnownAddress
from accounts.services.passwords import owner_of_link
from battles.models import ChatMessage
from battles.services.chat import say
from campaign.models import LedgerEntry, Treasury
from clans.models import Invitation, Post, SiteSettings
from clans.services.board import write_post
from core.actions.jobs import run_due_jobs
from core.admin.log import deed_of
from core.models import IdempotencyRecord
from market.services.orders import place_order
from seasons.audit import audit_site
from tests.battles.support import duel, heard
from tests.organiser.support import Desk, copied, staff, superuser
from tests.support.world import fresh, make_player


def test_a_correction_goes_through_the_ledger(world, desk):
    credits, ships = world.wallet(world.ada).credits, world.wallet(world.merc).ships
    desk.do("correct_balance", world.ada, asset="credits", amount="1,500", note="Lost in an outage")
    desk.do("correct_balance", world.merc, asset="ships", amount="-1", note="One too many")
    desk.do("correct_treasury", world.red, amount="40", note="A prize")
    assert (world.wallet(world.ada).credits, world.wallet(world.merc).ships) == (credits + 1500, ships - 1)
    assert Treasury.objects.get(clan=world.red).credits == 40
    assert LedgerEntry.objects.filter(reason="correction").count() == 3
    assert heard(world.merc, "balance") == ["balance_corrected"] and not heard(world.cy, "balance")
    assert not audit_site()


def test_taking_influence_shrinks_sell_orders_and_checks_control(world, desk):
    desk.do("correct_balance", world.ada, asset="influence", amount=100, planet="Alpha", note="Owed")
    assert world.planet("Alpha").clan == world.red
    place_order(player=world.ada, planet=world.planet("Alpha"), side="sell", quantity=90, price=40)
    desk.do("correct_balance", world.ada, asset="influence", amount=-70, planet="Alpha", note="Not owed")
    assert world.planet("Alpha").clan is None and world.ada.orders.get().remaining == 30
    assert not audit_site()


def test_a_wrong_correction_changes_nothing(world, desk):
    entries = LedgerEntry.objects.count()
    for cause, values in [
        ("from a balance of", {"asset": "credits", "amount": -(10**8)}),
        ("above or below 0", {"asset": "credits", "amount": 0}),
        ("whole number", {"asset": "credits", "amount": "NaN"}),
        ("less than or equal", {"asset": "credits", "amount": 10**29}),
        ("Name a planet", {"asset": "influence", "amount": 5}),
        ("Name a planet", {"asset": "ships", "amount": 5, "planet": "Alpha"}),
    ]:
        assert cause in desk.refused("correct_balance", world.ada, note="x", **values)
    assert LedgerEntry.objects.count() == entries and not LogEntry.objects.exists()


def test_a_moderator_admits_renames_bans_and_removes(world):
    desk = Desk(staff("warden", "Moderators"))
    page = desk.read(desk.do("invite_players", uses=3, days=2).url)
    assert Invitation.objects.get(uses_left=3).link in page
    assert "PLANETWARS_URL" in page
    page = desk.read(desk.do("withdraw_invitation", Invitation.objects.get()).url)
    assert Invitation.objects.get().link not in page
    assert Invitation.objects.get().uses_left == 0

    waiting = make_player("newcomer", is_active=False, closure="pending")
    assert "1 player waits for approval" in desk.read("/admin/")
    desk.do("approve_player", waiting)
    assert "is taken" in desk.refused("rename_player", waiting, username="ADA")
    desk.do("rename_player", waiting, username="polite")
    assert (fresh(waiting).username, fresh(waiting).is_active) == ("polite", True)

    desk.do("remove_post", write_post(player=world.bob, text="rude words"))
    desk.do("remove_chat_message", say(player=world.bob, battle=duel(world), text="rude words"))
    assert not Post.objects.exists() and not ChatMessage.objects.exists()
    assert not LogEntry.objects.filter(object_repr__contains="rude").exists()
    desk.do("rename_clan", world.red, name="Crimson", tag="CR")
    desk.do("ban_player", world.bob)
    assert (fresh(world.red).name, fresh(world.bob).closure) == ("Crimson", "banned")
    desk.do("unban_player", world.bob)
    assert fresh(world.bob).is_active
    assert desk.post("correct_balance", world.ada, asset="credits", amount=1, note="x").status_code == 403


def test_an_organiser_sets_up_the_site_and_mends_accounts(world):
    desk = Desk(staff("host", "Organisers"))
    desk.do("configure_site", name="League", sign_up="approval")
    assert (SiteSettings.read().name, SiteSettings.read().sign_up) == ("League", "approval")
    assert "valid choice" in desk.refused("replace_founder", world.red, member=world.cy.pk)
    desk.do("replace_founder", world.red, member=world.bob.pk)
    assert (fresh(world.bob).role, fresh(world.ada).role) == ("founder", "member")

    token = copied(desk.post("issue_password_link", world.cy, action_token="page").text).partition("token=")[2]
    assert owner_of_link(token) == world.cy and not IdempotencyRecord.objects.exists()
    assert deed_of(LogEntry.objects.first()) == "Make a password link: a test"
    desk.do("erase_account", world.cy)
    assert fresh(world.cy).closure == "deleted" and not LogEntry.objects.filter(object_repr="cy").exists()


def test_only_a_superuser_hands_out_rights(world, desk):
    organisers = Group.objects.get(name="Organisers")
    desk.do("set_rights", world.ada, groups=[organisers.pk])
    ada = Desk(fresh(world.ada))
    assert "Run a turn now" in ada.read("/admin/")
    for subject in (world.ada, world.bob):
        assert ada.post("set_rights", subject, superuser="on").status_code == 403
    for key in ("issue_password_link", "ban_player", "rename_player", "erase_account"):
        assert ada.post(key, desk.player).status_code == 403
    assert ada.post("download_backup").status_code == 403

    assert "another superuser" in desk.refused("set_rights", desk.player)
    desk.do("set_rights", world.ada)
    assert ada.client.get("/admin/").status_code == 302


def test_a_referee_reports_a_result_once(make_world):
    world = make_world(rules={"autohost": {"referee": True}})
    desk = Desk(staff("whistle", "Referees"))
    desk.do("name_external_map", world.planet("Alpha"), external_map="Comet Catcher")
    mine = world.place("mine", "Alpha")
    battle = duel(world)
    assert "1 battle waits for its result" in desk.read("/admin/")
    assert "Comet Catcher" in desk.read("/admin/battles/battle/?status__exact=running&refereed__exact=1")
    desk.do("report_battle", battle, winner="attacker", destroyed=[mine.pk])
    assert "Another result" in desk.refused("report_battle", battle, winner="defender")
    assert (fresh(battle).winner, fresh(battle).referee, fresh(mine).working) == ("attacker", desk.player, False)


@pytest.mark.parametrize(("key", "status"), [("finish_battle", "finished"), ("call_off_battle", "called_off")])
def test_a_battle_that_waits_for_its_players_is_ended(world, desk, key, status):
    battle = duel(world, in_person=True)
    run_due_jobs()
    assert fresh(battle).running
    desk.do(key, battle)
    run_due_jobs()
    assert fresh(battle).status == status and not audit_site()
    assert "is over" in desk.refused(key, battle)


def test_the_report_lists_shared_addresses_and_one_way_trades(world, desk):
    for player in (world.ada, world.cy):
        KnownAddress.objects.create(player=player, digest="one household")
    planet = world.give_influence(world.cy, "Alpha")
    place_order(player=world.cy, planet=planet, side="sell", quantity=9, price=40)
    for _trade in range(3):
        place_order(player=world.ada, planet=planet, side="buy", quantity=3, price=40)
    page = desk.read("/admin/lookalikes/")
    assert page.count(f"/admin/clans/player/{world.cy.pk}/") == 2 and "360" in page and "one household" not in page


def test_a_superuser_downloads_a_backup(transactional_db):
    response = Desk(superuser()).post("download_backup")
    assert "attachment" in response["Content-Disposition"] and len(b"".join(response.streaming_content)) > 1000
    assert deed_of(LogEntry.objects.get()) == "Download a backup: a test"
