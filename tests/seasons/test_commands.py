import threading

import pytest
from django.core.management import CommandError
from django.db import connection

from battles.models import Battle
from campaign.models import Wallet
from core.actions.current_season import current_season
from core.actions.jobs import run_due_jobs
from core.actions.snapshot import snapshot
from core.models import Season
from core.processes.locks import file_lock
from core.ruleset import standard
from planetwars.sweep.tasks import record_heartbeat
from tests.seasons.support import begin, command

pytestmark = pytest.mark.usefixtures("time")


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    settings.HOME = tmp_path


def test_a_seasons_whole_life():
    assert "Created Spring with 8 planets" in command("season", "create", "--planets", 8, "--name", "Spring")
    assert current_season().rules == standard()
    for step, state in [("start", "running"), ("pause", "paused"), ("resume", "running"), ("end", "ended")]:
        assert command("season", step).startswith(f"Spring is {state}")
    assert command("audit") == "The audit passed.\n"


def test_flags_change_the_presets_timetable():
    flags = "--preset six-weeks --planets 5 --times 18:30 23:30 --time-zone Europe/Berlin --quiet-hours 23:00 07:00"
    command("season", "create", *flags.split(), "--ends-at", "2030-03-01T22:00+01:00")
    assert "The next turn is at 2030-01-07 17:30:00 UTC." in command("season", "start")
    assert current_season().upcoming_turns(2)[1].day == 8


def test_with_no_server_a_turn_fights_its_battles():
    begin(ai_clans=2, ai_players=2)
    command("season", "turn")
    assert set(Battle.objects.values_list("status", "kind")) == {("finished", "invasion")}
    assert current_season().turn == 1


def test_beside_a_server_a_turn_leaves_its_battles_to_the_worker(settings):
    begin(ai_clans=2, ai_players=2)
    run_due_jobs()  # The AI clans send their ships.
    record_heartbeat()
    with file_lock(settings.HOME / "server.lock", wait_seconds=0):
        command("season", "turn")
    assert set(Battle.objects.values_list("status", flat=True)) == {"running"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("season start", "There is no season yet."),
        ("season turn", "There is no season yet."),
        ("season create --galaxy nowhere.xml", "cannot read nowhere.xml"),
        ("season create --preset weekend", "There is no preset"),
        ("season create --turn-seconds 0", "must be at least 1"),
        ("season create --turn-seconds 9 --times 10:00", "either an interval or a list of times"),
        ("season create --times 25:00", "The timetable: `25:00` is no day or time"),
        ("season create --time-zone Mars/Olympus", "is not a time zone"),
        ("demo --turn-seconds -5", "must be at least 1"),
        ("demo --galaxy nowhere.xml", "cannot read nowhere.xml"),
        ("simulate --clans 0", "--clans must be from 1 to 40"),
        ("simulate --turns 0", "--turns must be at least 1"),
        ("simulate --planets 2", "from 5 to 5,000 planets"),
        ("simulate --preset evening --players 5", "1 to 4 players"),
    ],
)
def test_a_mistake_gets_one_message_and_stores_nothing(words, message):
    with pytest.raises(CommandError, match=message):
        command(*words.split())
    assert not Season.objects.exists()


def test_a_season_must_end_before_the_next(world):
    with pytest.raises(CommandError, match="End Season 1 before creating another"):
        command("season", "create", "--planets", 5, "--ai-clans", 1)


def test_the_audit_names_what_is_wrong_in_a_past_season(world):
    old = world.season
    command("season", "end")
    begin()
    Wallet.objects.filter(season=old, player=world.ada).update(credits=7)
    with pytest.raises(CommandError, match=rf"Season 1 \(id {old.pk}\): player {world.ada.pk} has 7 credits"):
        command("audit")


def test_a_snapshot_neither_sees_nor_blocks_a_writer(transactional_db, world):
    def pay():
        world.give(world.ada, credits=5)
        connection.close()

    with snapshot():
        before = world.wallet(world.ada).credits
        writer = threading.Thread(target=pay)
        writer.start()
        writer.join()
        assert world.wallet(world.ada).credits == before
    assert world.wallet(world.ada).credits == before + 5
