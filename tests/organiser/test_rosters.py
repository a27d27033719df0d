"""Importing a roster."""

import csv
import io
import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.services.closing import ban_player
from clans.models import Clan, Player
from core.actions.jobs import run_due_jobs
from core.actions.refusals import Refusal
from core.files import FileError
from core.models import Event
from organiser.roster.importing import import_roster, link_rows
from organiser.roster.planning import plan_roster
from seasons.audit import audit_site
from tests.organiser.support import Desk, staff
from tests.support.world import PASSWORD, fresh, make_player, page_client

ROSTER = """name,clan,tag,role,email,discord_id,game_name
Zoë,Night Owls,OWL,,zoe@example.org,80351110224678912,[OWL]Zoe
Yan,night owls,,officer,,,
Xia,Larks,,,,,
Wim,,,,,,
"""


def load(text):
    return import_roster(plan=plan_roster(text if isinstance(text, bytes) else text.encode()))


def people():
    columns = "username", "clan__name", "clan__tag", "role", "email", "discord_id", "game_name"
    return list(Player.objects.order_by("pk").values_list(*columns))


def places():
    return {name: (clan, role) for name, clan, _tag, role, *_ in people()}


def test_a_roster_makes_accounts_and_factions_and_again_changes_nothing(time):
    assert len(load(ROSTER)) == 4
    assert people() == [
        ("Zoë", "Night Owls", "OWL", "member", "zoe@example.org", "80351110224678912", "[OWL]Zoe"),
        ("Yan", "Night Owls", "OWL", "founder", "", "", ""),
        ("Xia", "Larks", "LAR", "founder", "", "", ""),
        ("Wim", None, None, "", "", "", ""),
    ]
    assert not Player.objects.filter(past_probation=False).exists()
    before = list(Player.objects.values()), list(Clan.objects.values()), Event.objects.count()
    assert not plan_roster(ROSTER.encode()).changes and not load(ROSTER)
    assert (list(Player.objects.values()), list(Clan.objects.values()), Event.objects.count()) == before


@pytest.mark.parametrize(
    "text",
    [
        ROSTER.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        ROSTER.replace(",", "\t").encode("utf-16"),
        "Players\n\n" + ROSTER.replace("\nXia", "\n,,,,,,\n Xia "),
        ROSTER.replace("name,clan,tag,role,email,discord_id", "Player,Faction,TAG,Role,E-Mail,Discord ID"),
        ROSTER.replace("Yan,night owls,,officer", "Yan,,owl,Officer").replace("Wim,,", "Wim,-,"),
        ROSTER.replace("Yan,night owls", "Yan,OWL"),
    ],
    ids=["semicolons", "tabs", "title", "headers", "by tag", "tag as name"],
)
def test_however_it_was_saved_it_is_the_same_roster(time, text):
    load(text)
    assert not plan_roster(ROSTER.encode()).changes and len(people()) == 4


def test_all_mistakes_are_told_at_once_and_nothing_is_stored(world):
    ban_player(player=world.merc)
    Player.objects.filter(pk=world.di.pk).update(discord_id="42")
    text = """name,clan,tag,role,email,discord_id
Uma,Owls,OWL,founder,uma@,8.03511E+16
UMA,Owls,HOOT,leader,,uma#1234
<b>,Larks,C0,boss,,
merc,,,officer,,
Val,,XYZ,,,42
,Owls,,,,803511102246789000
"""
    with pytest.raises(FileError) as refused:
        load(text)
    told = [re.match(r"row (\d), column `(\w+)`: (.*)", line).groups() for line in str(refused.value).split("\n")]
    wanted = {
        ("2", "email"): "valid email",
        ("2", "discord_id"): "a spreadsheet has rounded",
        ("3", "name"): "already in row 2",
        ("3", "tag"): "gives Owls the tag `OWL`",
        ("3", "role"): "founder is already in row 2",
        ("3", "discord_id"): "is no Discord id",
        ("4", "name"): "letters or digits",
        ("4", "role"): "`boss` is no role",
        ("5", "name"): "closed (banned)",
        ("5", "role"): "needs a clan",
        ("6", "tag"): "no row gives a clan",
        ("6", "discord_id"): "belongs to the account di",
        ("7", "name"): "missing",
        ("7", "discord_id"): "a spreadsheet has rounded",
    }
    assert {(row, column) for row, column, _cause in told} == set(wanted)
    assert all(wanted[row, column] in cause for row, column, cause in told)
    assert Player.objects.count() == 5 and Clan.objects.count() == 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"players": []}', "a roster is a CSV table with a `name` column"),
        (b"PK\x03\x04", "save the sheet as CSV"),
        (b"name,clan\n", "a header and no players"),
        (b"name,emial\nUma,", "did you mean `email`?"),
        (b"name,clan,tag\nUma,Owls,C0", "the tag `C0` belongs to Red"),
        (b"name\n" + b"x\n" * 5001, "limit of 5,000 rows"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_is_no_roster_is_told_why(world, data, cause):
    with pytest.raises(FileError, match=re.escape(cause)):
        plan_roster(data)


def test_a_slip_in_a_factions_name_is_pointed_out(time):
    plan = plan_roster(b"name,clan\nA,Night Owls\nB,Night Owls\nC,Night Owls\nD,Night Owl")
    assert plan.warnings == [
        "row 5, column `clan`: `Night Owl` becomes a faction of its own; did you mean `Night Owls`?"
    ]


def test_an_account_in_use_is_moved_and_never_taken_over(world):
    world.give_influence(world.bob, "Alpha")
    plan = plan_roster(b"name,clan,email,discord_id,game_name\nBOB,Blue,thief@example.org,7,Bobby")
    assert list(plan.changes[0].in_words()) == ["has an account", "moves from Red to Blue", "game_name: Bobby"]
    assert len(plan.warnings) == 2 and import_roster(plan=plan) == []
    bob = fresh(world.bob)
    assert (bob.clan, bob.email, bob.discord_id, bob.game_name) == (world.blue, "", "", "Bobby")
    assert bob.check_password(PASSWORD) and world.planet("Alpha").owner == world.ada and not audit_site()


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("new,ACE", "belongs to the account ada"),
        ("ada,Ace\nbob,ace", "already in row 2"),
        ("bob,A\u200dce", "visible characters"),
    ],
)
def test_a_name_in_the_other_game_is_visible_and_one_players_alone(world, rows, cause):
    load("name,game_name\nada,Ace")
    with pytest.raises(FileError, match=cause):
        load(f"name,game_name\n{rows}")


def test_players_can_swap_their_names_in_the_other_game(world):
    load("name,game_name\nada,Ace\nbob,Bolt")
    load("name,game_name\nada,Bolt\nbob,Ace")
    assert (fresh(world.ada).game_name, fresh(world.bob).game_name) == ("Bolt", "Ace")


def test_clans_can_swap_all_their_members_and_founders(world):
    text = "name,clan,role\nada,Blue,member\nbob,Blue,founder\ncy,Red,\ndi,Red,\nnew,Red,officer"
    load(text)
    assert places() == {
        **{"ada": ("Blue", "member"), "bob": ("Blue", "founder"), "merc": (None, "")},
        **{"cy": ("Red", "member"), "di": ("Red", "member"), "new": ("Red", "founder")},
    }
    assert not Clan.objects.exclude(dissolved_at=None).exists() and not plan_roster(text.encode()).changes
    load("name,clan,role\nada,Blue,founder\nbob,Blue,member")
    assert (fresh(world.ada).role, fresh(world.bob).role) == ("founder", "member")


def test_a_sign_up_after_the_preview_stops_the_import(time):
    plan = plan_roster(ROSTER.encode())
    make_player("Xia")
    with pytest.raises(Refusal, match="changed since the preview"):
        import_roster(plan=plan)


def test_a_link_works_once_and_for_two_weeks(time):
    links = {name: link for name, _clan, _email, link in link_rows(load(ROSTER))}
    with time_machine.travel(timezone.now() + timedelta(days=15)):
        assert page_client().get(links["Yan"]).status_code == 404
    with time_machine.travel(timezone.now() + timedelta(days=13)):
        assert page_client().post(links["Yan"], {"new_password": PASSWORD}).status_code in (302, 303)
    assert Player.objects.get(username="Yan").check_password(PASSWORD)
    assert page_client().get(links["Yan"]).status_code == 404
    assert page_client().get(links["Zoë"]).status_code == 200
    load("name,email\nZoë,right@example.org")
    assert page_client().get(links["Zoë"]).status_code == 404


def test_links_go_by_email_once(time, settings, mailoutbox):
    settings.EMAIL_ENABLED = True
    for _again in range(2):
        load(ROSTER)
        run_due_jobs()
    (letter,) = mailoutbox
    assert letter.to == ["zoe@example.org"] and "You play for Night Owls." in letter.body
    assert "Zoë" in page_client().get(re.search(r"http\S+", letter.body)[0]).text


def test_the_admin_previews_imports_and_hands_out_links(desk):
    make_player("by Discord", discord_id="5").set_unusable_password()
    upload = SimpleUploadedFile("ours.csv", (ROSTER + "-Ace-,Larks").encode())
    preview = desk.post("import_roster", roster_file=upload, preview="")
    assert "New accounts: 5. Changed: 0. Unchanged: 0. New factions: 2." in preview.text and not Clan.objects.exists()
    form = preview.context["form"]
    desk.do("import_roster", roster_file_kept=form.kept["roster_file"]["handle"], previewed=form.print, create="")
    page_client(Player.objects.get(username="Xia"))
    Player.objects.filter(username="Wim").update(is_staff=True)
    file = b"".join(desk.post("download_player_links").streaming_content).decode("utf-8-sig")
    assert [row["name"] for row in csv.DictReader(io.StringIO(file))] == ["'-Ace-", "Yan", "Zoë"]


def test_creating_a_season_brings_no_right_to_import(time):
    clerk = staff("clerk")
    clerk.user_permissions.set(Permission.objects.filter(codename__in=["view_season", "create_season"]))
    desk, settings = Desk(clerk), {"preset": "league"}
    form = desk.post("create_season", roster_file=SimpleUploadedFile("a", ROSTER.encode()), **settings).context["form"]
    settings |= {"roster_file_kept": form.kept["roster_file"]["handle"], "roster_file_name": "a"}
    assert "lack the permission" in desk.refused("create_season", **settings, previewed=form.print, create="")


def test_the_command_previews_then_prints_links(time, tmp_path):
    def run(*arguments):
        output = io.StringIO()
        call_command("roster", str(tmp_path / "roster.csv"), *arguments, stdout=output, stderr=io.StringIO())
        return output.getvalue()

    (tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8")
    assert "Yan: new account; joins Night Owls; becomes founder" in run("--dry-run") and not people()
    assert [row["name"] for row in csv.DictReader(io.StringIO(run()))] == ["Zoë", "Yan", "Xia", "Wim"]
    assert len(run().splitlines()) == 1
    (tmp_path / "roster.csv").write_text("name,role\nUma,boss", encoding="utf-8")
    with pytest.raises(CommandError, match="row 2, column `role`"):
        run()


def test_new_players_cost_no_query_each(time):
    with CaptureQueriesContext(connection) as captured:
        load("name,clan\n" + "\n".join(f"p{number},F{number % 2}" for number in range(300)))
    assert len(captured) < 80
