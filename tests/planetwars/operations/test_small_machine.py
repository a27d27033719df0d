"""A disk that fills up, and pictures that would fill the memory."""

import subprocess
import sys
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path

import pytest
import requests
from django.conf import settings
from django.db import connection
from PIL import Image

from accounts.services.tokens import issue_token
from core import clock
from tests.support.needs import OWN_MOUNTS
from tests.support.site import ROOT, SiteProcess, session_key, wait_until
from tests.support.world import make_player

pytestmark = pytest.mark.standalone

SIXTEEN_AT_ONCE = """
import sys
from concurrent.futures import ThreadPoolExecutor
from django.conf import settings
settings.configure(USE_I18N=False)
from core.files.pictures import shrink_picture

def peak():
    return int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]) // 1024

data, before = sys.stdin.buffer.read(), peak()
with ThreadPoolExecutor(16) as uploads:
    list(uploads.map(lambda _: shrink_picture(data, 64, square=True), range(16)))
print(peak() - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_many_uploads_take_the_memory_of_one(tmp_path):
    Image.new("RGBA", (2048, 2048), "red").save(tmp_path / "icon.png", compress_level=1)  # 16 MB when unpacked.
    with (tmp_path / "icon.png").open("rb") as icon:
        megabytes = subprocess.check_output([sys.executable, "-c", SIXTEEN_AT_ONCE], stdin=icon, cwd=ROOT)
    assert int(megabytes) < 48


@contextmanager
def on_a_small_disk(folder):
    """A server on a copy of the test's database, and the 16 MB that hold its data and its temporary files."""
    (home := folder / "home").mkdir()
    connection.cursor().execute("VACUUM INTO %s", [str(folder / "planetwars.sqlite3")])
    moving_in = 'mount -t tmpfs -o size=16m small home && cp planetwars.sqlite3 home && exec "$@"'
    command = [*OWN_MOUNTS, "sh", "-c", moving_in, "sh", sys.executable, ROOT / "manage.py", "serve", "--port", 0]
    environment = {"PLANETWARS_HOME": home, "TMPDIR": home, "SECRET_KEY": settings.SECRET_KEY}
    site = SiteProcess(command, environment, folder / "log")
    try:
        yield site.wait_until_healthy().url, Path(f"/proc/{site.process.pid}/root{home}")
    finally:
        site.destroy()


@pytest.mark.small_disk
@pytest.mark.skipif(connection.vendor != "sqlite", reason="fills SQLite's disk")
def test_on_a_full_disk_reads_go_on_and_writes_name_the_cause(transactional_db, tmp_path):
    long_ago = clock.now() - timedelta(days=1)
    ada = make_player("ada", last_active_at=long_ago, last_visit_at=long_ago)
    bot, browser = requests.Session(), requests.Session()
    bot.headers["Authorization"] = f"Bearer {issue_token(player=ada)[1]}"
    browser.cookies["sessionid"] = session_key(ada)

    with on_a_small_disk(tmp_path) as (url, disk):
        with suppress(OSError):
            (disk / "filler").write_bytes(bytes(16 * 2**20))
        wait_until(lambda: requests.get(f"{url}/healthz").json().get("cause") == "disk_full")
        assert requests.get(f"{url}/healthz").json()["database"] is False

        assert bot.get(f"{url}/api/v1/me/").json()["username"] == "ada"
        for page in ("/", "/account/"):
            answer = browser.get(url + page, headers={"Accept": "text/html", "Accept-Language": "de"})
            assert answer.status_code == 200 and not answer.history

        practice = {"url": f"{url}/api/v1/practice/", "json": {"level": "recruit"}}
        upload = bot.put(f"{url}/api/v1/clans/1/icon/", files={"icon": bytes(2**20)})
        for refused in (bot.post(**practice), bot.post(**practice, headers={"Idempotency-Key": "1"}), upload):
            assert (refused.status_code, refused.json().get("cause")) == (503, "disk_full"), refused.text
        form = browser.post(f"{url}/logout/", data={"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        assert form.status_code == 503 and "disk is full" in form.text

        (disk / "filler").unlink()
        assert bot.post(**practice).status_code == 201
