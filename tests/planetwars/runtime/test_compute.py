import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from core.processes.compute import compute, computing_in_subprocesses
from tests.support.services import is_alive
from tests.support.site import ROOT, wait_until

pytestmark = pytest.mark.standalone

PARENT = """
import os
from core.compute import compute, computing_in_subprocesses
with computing_in_subprocesses():
    print(compute(os.getpid), compute(eval, "'django' in __import__('sys').modules"), flush=True)
    input()
"""


def test_without_a_pool_it_simply_calls():
    assert compute(os.getpid) == os.getpid()


def test_a_killed_child_is_replaced_and_errors_come_back():
    with computing_in_subprocesses():
        child = compute(os.getpid)
        assert child != os.getpid()
        os.kill(child, signal.SIGKILL)
        assert compute(os.getpid) not in (child, os.getpid())
        with pytest.raises(ZeroDivisionError):
            compute(divmod, 1, 0)


def test_background_work_does_not_hold_up_a_battle(tmp_path):
    blocked = tmp_path / "pipe"
    os.mkfifo(blocked)
    with computing_in_subprocesses(), ThreadPoolExecutor() as threads:
        odds = threads.submit(compute, Path.read_text, blocked, background=True)
        with blocked.open("w") as pipe:
            assert compute(pow, 2, 10) == 1024
            assert not odds.done()
            pipe.write("even")
        assert odds.result() == "even"


def test_children_import_no_django_and_die_with_a_killed_parent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", PARENT], cwd=ROOT, text=True, **pipes) as parent:
        child, has_django = parent.stdout.readline().split()
        children = psutil.Process(parent.pid).children()
        parent.kill()
    assert has_django == "False"
    assert int(child) in [process.pid for process in children]
    wait_until(lambda: not any(map(is_alive, children)), what="the children to end")
