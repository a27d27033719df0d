"""A backup outlives its release, and covers apps that it has never heard of."""

import sys
from datetime import date, time, timedelta
from decimal import Decimal
from importlib import invalidate_caches
from uuid import UUID

import pytest
from django.apps import AppConfig, apps
from django.core.management import CommandError

from planetwars.backup import schema

FIRST = """
    operations = [
        migrations.CreateModel("Relic", [
            ("id", models.UUIDField(primary_key=True)),
            ("title", models.CharField(max_length=20)),
            ("worth", models.DecimalField(max_digits=12, decimal_places=4)),
            ("found", models.DateField()),
            ("hour", models.TimeField()),
            ("age", models.DurationField()),
            ("touched", models.DateTimeField(auto_now=True)),
            ("part_of", models.ForeignKey("museum.Relic", models.CASCADE, null=True)),
        ]),
        migrations.CreateModel("Hall", [("id", models.AutoField(primary_key=True))]),
        migrations.RunPython(lambda apps, editor: apps.get_model("museum", "Hall").objects.create()),
    ]
"""
SECOND = """
    dependencies = [("museum", "0001_first")]
    operations = [
        migrations.RenameField("Relic", "title", "name"),
        migrations.AddField("Relic", "label", models.TextField(default="")),
        migrations.RunSQL("UPDATE museum_relic SET label = upper(name)"),
    ]
"""
RELIC = {
    "id": UUID(int=7),
    "part_of_id": UUID(int=7),
    "worth": Decimal("1234.5678"),
    "found": date(2031, 2, 3),
    "hour": time(4, 5, 6, 7),
    "age": timedelta(days=-400, microseconds=1),
}


@pytest.fixture
def release(tmp_path, monkeypatch, settings):
    """`release(name, body)` adds a migration to an app of the test's own."""
    folder = tmp_path / "museum" / "migrations"
    folder.mkdir(parents=True)
    for package in (folder, folder.parent):
        (package / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    settings.MIGRATION_MODULES = dict.fromkeys(apps.app_configs.keys() - {"auth", "contenttypes"})  # For speed.
    museum = AppConfig.create("museum")  # Changing INSTALLED_APPS would make every app get ready again.
    museum.apps, museum.models = apps, {}
    monkeypatch.setitem(apps.app_configs, "museum", museum)

    def add(name, body):
        path = folder / f"{name}.py"
        path.write_text(f"from django.db import migrations, models\nclass Migration(migrations.Migration):{body}")
        invalidate_caches()
        return path

    yield add
    for name in [name for name in sys.modules if name.partition(".")[0] == "museum"]:
        del sys.modules[name]


def test_a_later_release_restores_an_older_backup_but_not_the_other_way_round(release, new_site, tmp_path):
    old, new = new_site(sqlite=True), new_site()
    release("0001_first", FIRST)
    old.run("migrate", "museum", "-v0")
    with old.entered():
        touched = schema.present_models()["museum_relic"].objects.create(title="orb", **RELIC).touched

    second = release("0002_second", SECOND)
    old.run("backup", tmp_path / "old.zip")  # The new release can save a site that it has not yet migrated.
    new.run("restore", tmp_path / "old.zip")
    with new.entered():
        models = schema.present_models()
        assert models["museum_relic"].objects.values().get() == {
            **RELIC,
            "name": "orb",
            "label": "ORB",
            "touched": touched,
        }
        assert models["museum_hall"].objects.count() == 1
    new.run("backup", tmp_path / "new.zip")

    second.unlink()
    with pytest.raises(CommandError, match=r"newer PlanetWars, with the migration museum\.0002_second"):
        old.run("restore", tmp_path / "new.zip")
    with pytest.raises(CommandError, match="A newer PlanetWars has migrated this database"):
        new.run("backup", tmp_path / "new.zip")
