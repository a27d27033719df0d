import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from PIL import Image

from accounts.services.closing import delete_account
from battles.matches.models import Report, Screenshot
from battles.matches.services.line_ups import sign_up
from campaign.models import Fleet, LedgerEntry, Structure
from clans.models import Player
from core.files.pictures import shrink_picture
from core.web.forms import TOKEN_FIELD
from seasons.membership.services import kick_member
from seasons.turns import run_turn_now
from tests.battles.support import seat
from tests.matches.support import (
    attack,
    disputed,
    duel,
    make_referee,
    match_of,
    post,
    refused,
    reported,
    state,
    told,
    wait,
)
from tests.support.world import api_client, fresh, page_client


def test_nothing_changes_on_the_map_until_the_other_side_confirms(world):
    battle = duel(world)
    entries = LedgerEntry.objects.count()
    assert refused(post(world.bob, battle, "report", winner="attacker")) == (403, "not_in_match")
    shown = post(world.ada, battle, "report", winner="attacker", score="2:1", replay="https://example.org/r/1").json()
    assert (shown["status"], shown["match"]["stage"], shown["match"]["report"]["score"]) == (
        "running",
        "reported",
        "2:1",
    )
    assert (LedgerEntry.objects.count(), told(world.cy)[-1]) == (entries, "reported")
    assert refused(post(world.ada, battle, "confirm")) == (403, "own_report")
    assert refused(post(world.ada, battle, "report", winner="draw")) == (409, "already_reported")

    assert [post(world.cy, battle, "confirm").json()["match"]["result"] for _ in range(2)] == ["attacker"] * 2

    assert (world.planet("Alpha").owner, world.influence(world.ada, "Alpha").points) == (world.ada, 260)
    assert (fresh(world.ada).rating, fresh(world.cy).rating) == (1516, 1484)


def test_an_unanswered_report_counts_after_a_reminder(world, time):
    battle = reported(world)
    wait(time, hours=18)
    assert (told(world.cy)[-1], state(battle)) == ("reminder_reported", ("reported", None))
    time.advance(hours=6)
    assert refused(post(world.cy, battle, "dispute", reason="Too late")) == (409, "past_deadline")
    wait(time, seconds=1)
    assert state(battle) == ("closed", "attacker")


def test_ones_own_defeat_counts_at_once_but_razes_nothing_unchecked(world):
    mine = world.place("mine", "Alpha")
    battle = duel(world)
    post(world.ada, battle, "report", winner="defender", destroyed=[mine.pk])
    assert state(battle) == ("reported", None)
    post(world.ada, battle, "report", winner="defender")
    assert (state(battle), fresh(mine).working) == (("closed", "defender"), True)


def test_a_draw_spends_the_ships_and_moves_only_ratings_and_xp(world):
    Player.objects.filter(pk=world.ada.pk).update(rating=1700)
    world.give_influence(world.ada, "Alpha", 40)
    battle = duel(world)
    world_before = [world.influence(player, "Alpha").points for player in (world.ada, world.cy)]
    post(world.ada, battle, "report", winner="draw")
    shown = post(world.cy, battle, "report", winner="draw").json()
    assert (shown["status"], shown["winner"], shown["match"]["result"]) == ("finished", None, "draw")
    assert [world.influence(player, "Alpha").points for player in (world.ada, world.cy)] == world_before
    assert [(each.xp, each.rating_change) for each in battle.seats.all()] == [(52, -8), (32, 8)]
    assert not Fleet.objects.exists()
    assert "Draw" in page_client().get("/battles/").content.decode()


def test_reporting_something_else_is_a_dispute_and_stops_the_deadlines(world, time):
    referee, biased = make_referee(), make_referee("biased", world.blue)
    battle = reported(world)
    shown = post(world.cy, battle, "report", winner="defender").json()["match"]
    assert (shown["stage"], shown["deadline"], len(shown["reports"])) == ("disputed", None, 2)
    assert (told(referee), "disputed" in told(biased)) == (["disputed"], False)
    wait(time, days=6)
    assert [each["id"] for each in api_client().get("/api/v1/matches/?stage=disputed").json()["results"]] == [battle.pk]

    post(world.ada, battle, "confirm")

    assert state(battle) == ("closed", "defender")


def test_giving_way_to_a_plain_dispute_opens_the_match_again(world, time):
    battle = disputed(world)
    stale = match_of(battle).report.pk
    wait(time, days=3)
    post(world.ada, battle, "confirm")
    assert (match_of(battle).deadline - time.time).days == 7
    post(world.ada, battle, "report", winner="draw")
    assert refused(post(world.cy, battle, "confirm", report=stale)) == (409, "report_changed")


def test_a_clan_can_dispute_the_forfeit_of_its_empty_side(world, time):
    world.give_influence(world.cy, "Alpha")
    battle = attack(world, world.ada)
    wait(time, days=2)
    assert post(world.di, battle, "dispute", reason="We were away").status_code == 200
    shown = post(make_referee(), battle, "ruling", winner="attacker", reason="No excuse").json()
    assert (shown["match"]["forfeit"], seat(battle, world.ada).xp) == (True, 50)


def test_a_player_kicked_after_the_report_has_no_say_but_is_rated(world):
    world.give_influence(world.cy, "Alpha")
    battle = attack(world, world.ada)
    sign_up(player=world.di, battle=battle)
    post(world.ada, battle, "report", winner="attacker")
    kick_member(player=world.cy, member=world.di)
    assert refused(post(world.di, battle, "confirm")) == (403, "not_in_match")
    post(world.cy, battle, "confirm")
    assert (state(battle), fresh(world.di).rating) == (("closed", "attacker"), 1484)


@pytest.mark.parametrize("last_turn", [2, 9])
def test_a_dispute_holds_up_a_victory_except_at_the_last_turn(make_league, last_turn):
    world = make_league(victory={"domination": {"percent": 30}, "last_turn": {"turn": last_turn}})
    battle = disputed(world)
    world.give_influence(world.cy, "Delta")
    run_turn_now()
    assert world.season.under_way == (last_turn == 9)
    post(make_referee(), battle, "ruling", winner="defender", reason="The replay shows it")
    assert (world.season.status, world.season.victory.clan) == ("ended", world.blue)


def picture(size=(3000, 30)):
    file = io.BytesIO()
    Image.new("RGB", size, "red").save(file, "PNG")
    return file.getvalue() + b"<script>hidden</script>"


def upload(player, battle, data):
    body = {"winner": "attacker", "note": "gg", "screenshot": SimpleUploadedFile("shot.png", data)}
    return api_client(player).post(f"/api/v1/battles/{battle.pk}/report/", body, format="multipart")


def test_a_screenshot_is_encoded_anew_and_goes_with_its_account(world):
    battle = duel(world)
    address = upload(world.ada, battle, picture()).json()["match"]["report"]["screenshot"]
    served = page_client().get(address)
    assert (served["Content-Type"], b"hidden" in served.content) == ("image/webp", False)
    assert Image.open(io.BytesIO(served.content)).width == 2560
    delete_account(player=world.ada)
    assert (Screenshot.objects.count(), Report.objects.get().note, page_client().get(address).status_code) == (
        0,
        "",
        404,
    )


@pytest.mark.parametrize("route", ["/api/v1/battles/{}/report/", "/battles/{}/report/"])
def test_a_screenshot_is_unpacked_outside_any_transaction_and_only_for_a_party(world, monkeypatch, route):
    def watched(*args, **options):
        depths.append(len(connection.atomic_blocks))
        return shrink_picture(*args, **options)

    def send(player, step):
        body = {"winner": "attacker", "reason": "No", TOKEN_FIELD: "once"}
        body["screenshot"] = SimpleUploadedFile("shot.png", picture((9, 9)))
        address = route.format(battle.pk).replace("report", step)
        return page_client(player).post(address, body, headers={"Idempotency-Key": "once"}).status_code

    battle, depths = duel(world), []
    monkeypatch.setattr("battles.matches.services.evidence.shrink_picture", watched)
    assert send(world.ada, "report") < 400 and send(world.merc, "dispute") == 403 and send(world.cy, "dispute") < 400
    assert depths == [len(connection.atomic_blocks)] * 2 and Screenshot.objects.count() == 2


def test_bad_input_is_refused_and_changes_nothing(world):
    battle = duel(world)
    elsewhere = Structure.objects.get(planet=world.planet("Bravo")).pk
    for body, code in (
        ({"replay": "javascript:alert(1)"}, "invalid_replay"),
        ({"note": "\x1b[2J"}, "control_character"),
        ({"score": "9" * 41}, "invalid"),
        ({"winner": "ada"}, "invalid"),
        ({"winners": ["ada"]}, "invalid"),
        ({"destroyed": [elsewhere]}, "unknown_structure"),
    ):
        assert post(world.ada, battle, "report", **{"winner": "attacker", **body}).json()["code"] == code
    for data in (b"not a picture", picture((8193, 1))):
        assert refused(upload(world.ada, battle, data)) == (400, "invalid_screenshot")
    assert (state(battle), Report.objects.count()) == (("to_play", None), 0)
