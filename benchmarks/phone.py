"""A phone's first and second visit to the map on slow 4G, beside the first release's, which revalidates every file.

    .venv/bin/python -m benchmarks.phone

It takes that release from Git's history, serves both demos on loopback, and exits with status 1 if a target is missed.
"""

import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.support.measuring import at_most
from benchmarks.support.versions import export_first_release
from tests.support.browser import CHROMIUM_ARGUMENTS, requests_made
from tests.support.needs import find_chromium
from tests.support.site import ROOT, SiteProcess

ROUNDS = 5
PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
VISITS = ("first", "second")
# Lighthouse's slow 4G: 150 ms a round trip, 1.6 Mbit/s down and 750 kbit/s up.
SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
NOTE_DRAWING = """new MutationObserver(() => (window.drawnAt ??= performance.now()))
  .observe(document, { subtree: true, attributeFilter: ["data-control"] })"""


class Visit(NamedTuple):
    seconds: float
    requests: int


def main() -> int:
    visits: dict[tuple[str, str], list[Visit]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        released = export_first_release(Path(folder, "released"))
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_ARGUMENTS)
        with demo(released, Path(folder, "then")) as then, demo(ROOT, Path(folder, "now")) as now:
            sites = {"then": then, "now": now}
            cookies = {name: play_now(browser, url) for name, url in sites.items()}
            for name in list(sites) * ROUNDS:
                with browser.new_context(**PHONE) as context:
                    context.add_cookies(cookies[name])
                    for which in VISITS:
                        visits[name, which].append(visit(context.new_page(), sites[name]))

    print(f"A signed-in phone on slow 4G, until the demo's map is drawn; median of {ROUNDS}")
    median = {key: Visit(*map(statistics.median, zip(*each, strict=True))) for key, each in visits.items()}
    held = []
    for which in VISITS:
        old, new = median["then", which], median["now", which]
        print(f"{which:>6}: {new.seconds:.2f} s and {new.requests} requests", end="; ")
        print(f"the first release takes {old.seconds:.2f} s and {old.requests}")
        held.append(at_most(f"a {which} visit's time, beside that release's", new.seconds / old.seconds, 0.5))
    held.append(at_most("a second visit's requests", median["now", "second"].requests, 8))
    return int(not all(held))


@contextmanager
def demo(checkout: Path, home: Path) -> Iterator[str]:
    command = [sys.executable, checkout / "manage.py", "demo", "--port", 0, "--turn-seconds", 3600, "--seed", 1]
    site = SiteProcess(command, {"PLANETWARS_HOME": home}, home.with_suffix(".log"))
    try:
        yield site.url
    finally:
        site.destroy()


def play_now(browser: Browser, url: str) -> list[Any]:
    """A guest's cookies. This also warms the server."""
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(url)
        page.get_by_role("button", name="Play now").first.click()
        page.wait_for_selector("#map[data-signed-in][data-complete]")
        return context.cookies()


def visit(page: Page, url: str) -> Visit:
    """In a new tab, so that the second visit reads the cache and not the first one's memory."""
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", SLOW_4G)
    page.add_init_script(NOTE_DRAWING)
    page.goto(url, wait_until="commit")
    page.wait_for_load_state("networkidle")
    page.wait_for_selector("#map[data-complete]")
    seen = Visit(page.evaluate("drawnAt") / 1000, len(requests_made(page)))
    page.close()
    return seen


if __name__ == "__main__":
    sys.exit(main())
