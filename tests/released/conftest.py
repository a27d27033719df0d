import shutil

import pytest
import time_machine
from django.conf import global_settings

from tests.planetwars.backup.conftest import new_site  # noqa: F401
from tests.released.support import RELEASES

WAYS = [
    pytest.param("data folder", marks=pytest.mark.standalone),
    pytest.param("backup", marks=pytest.mark.standalone),
    pytest.param("backup on PostgreSQL", marks=pytest.mark.postgres),
]


@pytest.fixture(scope="module", params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture(scope="module", params=WAYS)
def upgraded(request, release, new_site):  # noqa: F811
    """The release's site, brought up to date once."""
    site = new_site(sqlite="PostgreSQL" not in request.param)
    with time_machine.travel(release.time, tick=False):
        if request.param == "data folder":
            release.unpack_data_folder(site.home)
            site.run("migrate", "-v0")
        else:
            site.run("restore", release.folder / "backup.zip")
    return site


@pytest.fixture
def clock(release):
    """Stands at the moment when the site was saved, so that its sessions and tokens never grow old."""
    with time_machine.travel(release.time, tick=False) as traveller:
        yield traveller


@pytest.fixture
def site(upgraded, new_site, clock, settings):  # noqa: F811
    """A copy of it for one test, which requests then reach."""
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    settings.EMAIL_ENABLED = True
    settings.RATE_LIMITS_ON = False
    copy = new_site(sqlite="sqlite" in upgraded.database["ENGINE"], like=upgraded)
    shutil.copytree(upgraded.home, copy.home, dirs_exist_ok=True)
    with copy.entered():
        yield copy
