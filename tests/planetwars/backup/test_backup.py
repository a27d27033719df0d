"""A site with awkward values goes into a file and comes out the same; a refusal changes nothing."""

import random
import stat
import threading
import zipfile
from datetime import UTC, datetime
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.contrib.auth.models import Group, Permission
from django.core.management import CommandError
from django.db import connection, connections
from django.db.models import JSONField, Value
from django.test import Client

from battles.models import Battle
from battles.services.practice import start_practice
from campaign.battle_plans.plan import BattlePlan
from campaign.battle_plans.services import plan_garrison
from campaign.models import Fleet, GarrisonPlan
from campaign.services.ships import send_ships
from clans.models import Player
from clans.models.clans import ClanIcon
from core.actions.gate import lock_world
from core.models import Event, Job
from core.processes.locks import server_lock
from core.processes.site_setup import prepare_site
from planetwars.backup import archive, backup_response, rows, save_backup
from tests.planetwars.backup.support import every_row, rewrite
from tests.support.site import session_key
from tests.support.world import World

PLAN = BattlePlan("rush", ("a", "c"), lane=0)
SESSIONS = "tables/django_session.jsonl"
AWKWARD_TEXT = 'tab\t line\n back\\slash \\N "quote" \u2028 Größe 🚀'


@pytest.fixture(scope="module")
def started(new_site):
    """As `serve` leaves a site that nobody has used."""
    site = new_site()
    with site.entered():
        prepare_site()
        lock_world()
    return site


@pytest.fixture(scope="module")
def source(new_site, started):
    site = new_site(like=started)
    with site.entered():
        prepare_site()
        world = World()
        world.give(world.ada, credits=2**53 + 1)
        ClanIcon.objects.create(clan=world.red, webp=bytes(range(256)))
        params = {"text": AWKWARD_TEXT, "big": 2**70, "fraction": 0.1 + 0.2, "nested": [None, {"": True}]}
        Event.objects.create(kind="probe", params=params, created_at=datetime(2031, 3, 30, 1, 2, 3, 456789, UTC))
        Job.objects.create(kind="probe", object_id=-(2**63), ticket=2**63 - 1, due_at=world.season.next_turn_at)
        Job.objects.update(last_error=AWKWARD_TEXT)
        send_ships(player=world.ada, planet=world.planet("Alpha"), ships=1, plan=PLAN)
        plan_garrison(player=world.cy, planet=world.give_influence(world.cy, "Echo"), plan=PLAN)
        start_practice(player=world.ada, level="recruit")
        Battle.objects.update(outcome=Value(None, JSONField()), board=None)
        group = Group.objects.create(name="Scribes")
        group.permissions.add(Permission.objects.get(codename="report_battle"))
        world.bob.groups.add(group)
        site.session = session_key(world.ada)
        site.deleted_id = Event.objects.create(kind="probe").pk
        Event.objects.filter(pk=site.deleted_id).delete()
        (site.home / "uploads" / "maps").mkdir(parents=True)
        (site.home / "uploads" / "maps" / "größe.bin").write_bytes(b"\0\1\2")
    return site


@pytest.fixture(scope="module")
def backup(source):
    path = source.home.parent / "site.zip"
    assert "1 uploaded file" in source.run("backup", path)
    return path


def state_of(site):
    files = [path for path in site.home.rglob("*") if path.is_file() and path.suffix in ("", ".bin")]
    with site.entered():
        return every_row(), {path.relative_to(site.home): path.read_bytes() for path in files}


def refusal(site, *arguments):
    before = state_of(site) if site.home.exists() else None
    with pytest.raises(CommandError) as refused:
        site.run(*arguments)
    assert before == (state_of(site) if site.home.exists() else None)
    return str(refused.value)


def test_a_restored_site_is_the_same_site(source, backup, new_site, started):
    """In the PostgreSQL pass, this goes to SQLite and back."""
    halfway, copy = new_site(sqlite=True), new_site(like=started)
    halfway.run("restore", backup)
    halfway.run("backup", halfway.home / "again.zip")
    assert "Restored" in copy.run("restore", halfway.home / "again.zip")

    assert state_of(copy) == state_of(halfway) == state_of(source)
    assert [stat.S_IMODE(path.stat().st_mode) for path in (backup, copy.home / "secret_key")] == [0o600, 0o600]
    with copy.entered():
        assert Battle.objects.filter(outcome__isnull=False, board__isnull=True).exists()
        assert Fleet.objects.get().plan == GarrisonPlan.objects.get().plan == PLAN.document
        assert Player.objects.get(username="bob").has_perm("battles.report_battle")
        assert Event.objects.create(kind="probe").pk > source.deleted_id
        browser = Client()
        browser.cookies[settings.SESSION_COOKIE_NAME] = source.session
        assert browser.get("/api/v1/me/").json()["username"] == "ada"


def test_a_backup_is_one_moment_and_holds_nobody_up(source, tmp_path):
    def write(own):
        connections["default"] = own
        lock_world()
        Event.objects.create(kind="meanwhile")
        own.close()

    def write_meanwhile(_rows):
        if not writers:
            database = connections["default"]
            writers.append(threading.Thread(target=lambda: write(database.copy())))
            writers[0].start()
            writers[0].join()

    writers = []
    with source.entered():
        save_backup(tmp_path / "site.zip", write_meanwhile)
        assert Event.objects.filter(kind="meanwhile").delete()[0] == 1
    with ZipFile(tmp_path / "site.zip") as saved:
        assert b"probe" in saved.read("tables/core_event.jsonl")
        assert b"meanwhile" not in saved.read("tables/core_event.jsonl")


def test_the_download_is_a_backup(source, tmp_path):
    with source.entered():
        response = backup_response()
        (tmp_path / "site.zip").write_bytes(response.getvalue())
        response.file_to_stream.close()
    assert response["Content-Disposition"].startswith("attachment")
    with archive.open_verified(tmp_path / "site.zip") as (_, manifest):
        assert manifest.uploads == ["uploads/maps/größe.bin"]


def test_a_backup_that_fails_leaves_the_last_one(source, tmp_path, monkeypatch):
    def full_disk(model):
        raise OSError(28, "No space left on device")

    source.run("backup", tmp_path / "site.zip")
    before = (tmp_path / "site.zip").read_bytes()
    monkeypatch.setattr(rows, "read_batches", full_disk)
    assert "No space left" in refusal(source, "backup", tmp_path / "site.zip")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_a_backup_replaces_nothing_but_a_backup(source, tmp_path, new_site):
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / "link").symlink_to(source.home / "secret_key")
    own = ["secret_key", "server.lock", "uploads/site.zip"]
    if "sqlite" in source.database["ENGINE"]:
        own += ["planetwars.sqlite3", "planetwars.sqlite3-wal"]
    for path in [*(source.home / name for name in own), tmp_path / "link"]:
        assert "site's own files" in refusal(source, "backup", path)
    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as photos:
        photos.writestr("cat.jpg", "mine")
    for path in (tmp_path / "notes.txt", tmp_path / "photos.zip", tmp_path):
        assert "is not a backup" in refusal(source, "backup", path)
    assert "No such file" in refusal(source, "backup", tmp_path / "missing" / "site.zip")
    assert "no site" in refusal(new_site(sqlite=True), "backup", tmp_path / "site.zip")


def test_damage_is_refused_before_anything_is_written(backup, new_site, tmp_path):
    site, whole, broken = new_site(sqlite=True), backup.read_bytes(), tmp_path / "broken.zip"
    assert "Cannot read" in refusal(site, "restore", broken)
    for length in (0, 3, 100, len(whole) // 2, len(whole) - 1):
        broken.write_bytes(whole[:length])
        assert ("cut short" if length > 3 else "not a PlanetWars backup") in refusal(site, "restore", broken)
    rewrite(backup, broken, lambda _, entries: entries.update(secret_key=b"another"), checksums=False)
    assert "secret_key does not match its checksum" in refusal(site, "restore", broken)
    rewrite(backup, broken, lambda _, entries: entries.pop("tables/clans_player.jsonl"))
    assert "damaged" in refusal(site, "restore", broken)
    rewrite(backup, broken, lambda _, entries: entries.update({"uploads/../outside": b""}))
    assert "outside the uploads" in refusal(site, "restore", broken)


def test_a_flipped_bit_is_refused_or_harmless(backup, tmp_path):
    def contents(path):
        with archive.open_verified(path) as (_, manifest):
            return manifest

    whole, original, chance, refused = backup.read_bytes(), contents(backup), random.Random(1), 0
    for _ in range(100):
        flipped = bytearray(whole)
        flipped[chance.randrange(len(whole))] ^= 1 << chance.randrange(8)
        (tmp_path / "flipped.zip").write_bytes(flipped)
        try:
            assert contents(tmp_path / "flipped.zip") == original
        except archive.BackupError:
            refused += 1
    assert refused > 50


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda manifest, _: manifest.update(format=2, tables="elsewhere"), "newer PlanetWars"),
        (lambda manifest, _: manifest["migrations"].append(["core", "9999_later"]), "core.9999_later"),
        (lambda manifest, _: manifest["migrations"].append(["socialaccount", "0001_initial"]), "DISCORD_CLIENT_ID"),
    ],
)
def test_a_backup_that_needs_more_than_this_site_has_is_refused(backup, new_site, tmp_path, change, message):
    assert message in refusal(new_site(sqlite=True), "restore", rewrite(backup, tmp_path / "site.zip", change))


def test_a_site_with_data_is_refused(source, backup):
    assert "already has data (players)" in refusal(source, "restore", backup)
    assert not (source.home / "server.lock").exists()


def test_a_running_server_is_refused(started, backup):
    with started.entered():
        server = started.connect() if connection.vendor == "postgresql" else server_lock(wait_seconds=0)
    with server:
        assert "Stop it first" in refusal(started, "restore", backup)


def test_a_restore_that_fails_late_is_undone(started, backup, tmp_path):
    orphans = rewrite(backup, tmp_path / "a.zip", lambda _, entries: entries.update({"tables/clans_clan.jsonl": b""}))
    assert "does not accept a reference" in refusal(started, "restore", orphans)
    for row in (b"not JSON", b"[1]", b'["key", "data", "not a time"]', b"7"):
        odd = rewrite(backup, tmp_path / "a.zip", lambda _, entries, row=row: entries.update({SESSIONS: row}))
        assert "does not accept a row of django_session" in refusal(started, "restore", odd)
    clash = rewrite(backup, tmp_path / "b.zip", lambda _, entries: entries.update({"uploads/maps": b""}))
    assert "Cannot write" in refusal(started, "restore", clash)
    few = rewrite(backup, tmp_path / "c.zip", lambda it, _: it.update(migrations=[["sessions", "0001_initial"]]))
    assert "another build" in refusal(started, "restore", few)  # By then it has dropped every table.
