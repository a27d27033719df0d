"""`manage.py` in a fresh checkout, with a stand-in for uv so that nothing is downloaded."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from tests.support.site import ROOT

pytestmark = pytest.mark.standalone


@pytest.fixture
def checkout(tmp_path):
    shutil.copy(ROOT / "manage.py", tmp_path)
    (tmp_path / "uv.lock").write_text("first")
    (tmp_path / "planetwars").mkdir()
    (tmp_path / "planetwars/cli.py").write_text("import sys\ndef main(): print(sys.argv[1], sys.stdin.read())")
    (tmp_path / "pytest.py").write_text("import sys; print('pytest', *sys.argv[1:])")
    (tmp_path / "uv").write_text('#!/bin/sh\necho "$@" >> calls\necho chatter\n! test -e offline')
    (tmp_path / "uv").chmod(0o755)
    return tmp_path


def manage(checkout, *arguments):
    command = [sys.executable, "-S", checkout / "manage.py", *arguments]
    return subprocess.run(command, env={"PATH": str(checkout)}, input="script", capture_output=True, text=True)


def installs(checkout):
    return (checkout / "calls").read_text().splitlines()


def test_it_installs_once_for_each_lock_file_and_leaves_the_pipes_alone(checkout):
    assert manage(checkout, "skirmish").stdout == "skirmish script\n"
    assert manage(checkout, "skirmish").stderr == ""
    (install,) = installs(checkout)
    assert "--frozen" in install and "--group" not in install

    (checkout / "uv.lock").write_text("second")
    manage(checkout, "skirmish")
    assert len(installs(checkout)) == 2


def test_tests_get_their_own_packages_and_their_arguments(checkout):
    assert manage(checkout, "test", "-k", "market").stdout == "pytest -k market\n"
    assert manage(checkout, "test").stdout.startswith("pytest -n auto")
    (install,) = installs(checkout)
    assert "--group test" in install


def test_a_failed_install_says_so_and_is_tried_again(checkout):
    (checkout / "offline").touch()
    failed = manage(checkout, "serve")
    assert failed.returncode == 1
    assert "Installing the dependencies failed" in failed.stderr and "Traceback" not in failed.stderr
    (checkout / "offline").unlink()
    assert manage(checkout, "serve").returncode == 0


def test_on_windows_ctrl_c_leaves_the_server_time_to_stop():
    server = (
        "import signal, sys, time\n"
        "signal.signal(signal.SIGINT, lambda *_: (time.sleep(0.6), sys.exit(7)))\n"
        "print('up', flush=True); time.sleep(60)"
    )
    launcher = f"import manage, os, sys; os.name = 'nt'; manage.become([sys.executable, '-S', '-c', {server!r}])"
    command = [sys.executable, "-S", "-c", launcher]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, start_new_session=True) as console:
        assert console.stdout.readline() == b"up\n"
        os.killpg(console.pid, signal.SIGINT)
        assert console.wait(60) == 7
