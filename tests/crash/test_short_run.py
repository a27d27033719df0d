import subprocess
import sys

import pytest

from tests.support.site import ROOT

pytestmark = [pytest.mark.postgres, pytest.mark.redis, pytest.mark.timeout(900)]


def test_the_site_survives_one_kill_of_each_kind():
    command = [sys.executable, ROOT / "manage.py", "crashtest", "--actions", "300", "--kills", "6", "--minutes", "10"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as run:
        try:
            output = run.communicate()[0]
        finally:
            run.terminate()  # Unlike a kill, this lets it stop its servers.
    assert run.returncode == 0, output
    assert "6 kills (" in output
