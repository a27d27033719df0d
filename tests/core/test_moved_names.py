"""Import paths, names and permissions of earlier releases."""

import warnings
from importlib import import_module
from unittest import mock

import pytest
from django.contrib.auth.models import Permission

from core.moved import present_name
from core.moved.table import MODULES, NAMES
from tests.support.world import fresh

pytestmark = pytest.mark.standalone


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_every_line_of_the_table_leads_somewhere():
    for old, new in MODULES.items():
        assert import_module(old).__name__ == old and import_module(new)
    for old, new in NAMES.items():
        (old_home, _, old_name), (new_home, _, new_name) = old.rpartition("."), new.rpartition(".")
        assert getattr(import_module(old_home), old_name) is getattr(import_module(new_home), new_name), old


@pytest.mark.parametrize(
    ("statement", "new"),
    [
        ("from core.gate import action as it", "core.actions.gate.action"),
        ("from core import jobs; it = jobs.run", "core.actions.jobs.run"),
        ("import planetwars.ai.play; it = planetwars.ai.play.play_ai_clans", "seasons.ai.play.play_ai_clans"),
        ("from planetwars.accounts import api; it = api.MeView", "accounts.api.me.MeView"),
        ("from planetwars.models import *; it = Strategist", "seasons.models.Strategist"),
        ("from clans.models import Letter as it", "accounts.models.QueuedEmail"),
    ],
)
def test_an_old_name_works_and_warns_its_user_of_the_new_one(statement, new):
    names = {"__name__": "somebodys_script"}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        exec(compile(statement, "somebodys_script.py", "exec"), names)
    module, _, name = new.rpartition(".")
    assert names["it"] is getattr(import_module(module), name)
    assert {(each.category, each.filename) for each in caught} == {(DeprecationWarning, "somebodys_script.py")}
    assert any(f"has moved to {new}." in str(each.message) for each in caught)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_patching_an_old_name_patches_the_new_one():
    jobs = import_module("core.actions.jobs")
    before = jobs.MAX_ATTEMPTS
    with mock.patch("core.jobs.MAX_ATTEMPTS", 1):
        assert jobs.MAX_ATTEMPTS == 1
    assert before == jobs.MAX_ATTEMPTS


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_what_never_existed_is_still_missing():
    assert present_name("core.clock.now") == "core.clock.now"
    with pytest.raises(ModuleNotFoundError):
        import_module("planetwars.ai.nothing")
    assert not hasattr(import_module("core.gate"), "nothing")
    assert not hasattr(import_module("clans.models"), "nothing")


def test_a_permission_answers_to_its_old_name(world):
    world.ada.user_permissions.set(Permission.objects.filter(codename__in=["send_webhook_test", "view_queuedemail"]))
    assert fresh(world.ada).has_perms(["planetwars.send_webhook_test", "clans.view_letter"])
    assert not fresh(world.ada).has_perm("planetwars.view_webhook")
