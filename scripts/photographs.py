"""The map and a battle of the showcase season, as one of its players sees them."""

import io
from pathlib import Path

from django.conf import settings
from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from planetwars.runner.web import adopt_address, listen, running_web
from scripts import showcase
from tests.support.browser import CHROMIUM_ARGUMENTS
from tests.support.needs import find_chromium
from tests.support.site import session_key

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
VIEWPORT = {"width": 1600, "height": 960}
PIXEL_RATIO = 1.25
QUALITY = 88
PATIENCE_MILLISECONDS = 120_000


def photograph_season() -> None:
    player, battle = showcase.adopt_an_attacker()
    session = session_key(player)
    with listen("127.0.0.1", 0) as listener, running_web(listener):
        adopt_address(listener)
        _photograph("map", session, "/", ready="#map[data-complete]")
        showcase.fight_until_fiercest(player, battle)
        _photograph("battle", session, f"/battles/{battle.pk}/", ready=".dock.is-moving")


def _photograph(name: str, session: str, address: str, *, ready: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_ARGUMENTS)
        picture = _screenshot(browser, session, address, ready)
    path = IMAGES / f"{name}.webp"
    Image.open(io.BytesIO(picture)).save(path, quality=QUALITY)
    print(f"{path}: {path.stat().st_size // 1000} kB")


def _screenshot(browser: Browser, session: str, address: str, ready: str) -> bytes:
    page = browser.new_page(
        base_url=settings.SITE_URL, viewport=VIEWPORT, device_scale_factor=PIXEL_RATIO, reduced_motion="reduce"
    )
    page.set_default_timeout(PATIENCE_MILLISECONDS)
    page.context.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": settings.SITE_URL}])
    page.goto(address)
    page.wait_for_selector(ready)
    page.wait_for_load_state("networkidle")
    return page.screenshot()
