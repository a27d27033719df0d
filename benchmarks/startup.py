"""How soon a warm `demo` answers, beside Django's bare start-up, and the memory of all its processes.

    .venv/bin/python -m benchmarks.startup

It works in a scratch folder, and exits with status 1 if the demo misses 5 seconds or 300 MB.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
import requests

from tests.support.site import ROOT, SiteProcess, wait_until

STARTS = 3
TURNS = 10
TARGET_SECONDS = 5
TARGET_MB = 300


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        with demo(home) as site:
            processes, megabytes = memory_in_play(site)
        bare, warm, busy = [], [], []
        for _ in range(STARTS):
            bare.append(bare_start_seconds(home))
            began = time.perf_counter()
            with demo(home) as site:
                warm.append(time.perf_counter() - began)
                busy.append(sum(psutil.Process(site.process.pid).cpu_times()[:2]))
    bare_seconds, warm_seconds = statistics.median(bare), statistics.median(warm)
    print(f"A warm demo answers in {warm_seconds:.1f} s ({statistics.median(busy):.1f} s of CPU), median of {STARTS};")
    print(f"that is {warm_seconds / bare_seconds:.1f} times the {bare_seconds:.1f} s of `manage.py version`.")
    print(f"Its {processes} processes peak at {megabytes:.0f} MB of resident memory in {TURNS} turns.")
    return int(warm_seconds > TARGET_SECONDS or megabytes > TARGET_MB)


@contextmanager
def demo(home: Path) -> Iterator[SiteProcess]:
    """A demo that has answered with its home page."""
    command = [sys.executable, ROOT / "manage.py", "demo", "--port", 0, "--turn-seconds", 2, "--seed", 1]
    site = SiteProcess(command, {"PLANETWARS_HOME": home / "site"}, home / "demo.log")
    try:
        requests.get(site.url, timeout=60).raise_for_status()
        yield site
        site.press_ctrl_c()
        site.wait()
    finally:
        site.destroy()


def memory_in_play(site: SiteProcess) -> tuple[int, float]:
    """Pages that the processes share are counted in each."""
    samples = []

    def played() -> bool:
        time.sleep(0.5)
        processes = [psutil.Process(site.process.pid), *site.children()]
        samples.append((len(processes), sum(process.memory_info().rss for process in processes) / 1e6))
        requests.get(f"{site.url}/api/v1/galaxy/", timeout=60).raise_for_status()
        return requests.get(f"{site.url}/api/v1/season/", timeout=60).json()["turn"] >= TURNS

    wait_until(played, seconds=300, what=f"turn {TURNS}")
    return max(samples, key=lambda sample: sample[1])


def bare_start_seconds(home: Path) -> float:
    began, environment = time.perf_counter(), {**os.environ, "PLANETWARS_HOME": str(home / "site")}
    subprocess.run([sys.executable, ROOT / "manage.py", "version"], env=environment, check=True, capture_output=True)
    return time.perf_counter() - began


if __name__ == "__main__":
    sys.exit(main())
