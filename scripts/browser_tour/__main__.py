"""Plays the demo in Firefox and in WebKit, and keeps a picture of each stop.

    xvfb-run -s "-screen 0 1600x1100x24" uv run --with selenium python -m scripts.browser_tour FOLDER [firefox|webkit]

It serves a scratch demo on loopback. Firefox needs `firefox-esr` and `geckodriver` on PATH, and WebKit
`WebKitWebDriver` (Debian's webkit2gtk-driver). Status 1 means a failed step, a script's error or too wide a page.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from scripts.browser_tour.stops import STOPS
from scripts.browser_tour.tourist import BROWSERS, Tourist
from tests.support.site import ROOT, SiteProcess


def main() -> int:
    parser = argparse.ArgumentParser("python -m scripts.browser_tour", description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="where the pictures go")
    parser.add_argument("browser", nargs="?", choices=BROWSERS, help="by default both")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    faults = [
        fault for name in ([options.browser] if options.browser else BROWSERS) for fault in tour(name, options.folder)
    ]
    print("\n".join(faults) or "No faults.")
    return int(bool(faults))


def tour(browser: str, folder: Path) -> list[str]:
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, ROOT / "manage.py", "demo", "--port", 0, "--seed", 1]
        environment = {"PLANETWARS_HOME": Path(home, "site"), "DJANGO_SETTINGS_MODULE": "scripts.browser_tour.settings"}
        site = SiteProcess(command, environment, Path(home, "demo.log"))
        try:
            return Tourist(browser, site.url, folder).take(STOPS)
        finally:
            site.destroy()


if __name__ == "__main__":
    sys.exit(main())
