"""Chromium on a live site. A console error, an uncaught exception or a breach of the CSP fails the test."""

import pytest
from django.conf import settings
from django.db import connections

from tests.support.needs import find_chromium
from tests.support.site import session_key

CHROMIUM_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]
PATIENCE_MILLISECONDS = 30_000


@pytest.fixture(scope="session")
def browser(django_db_setup):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    # Django keeps other connections while an event loop runs, as Playwright's does, so close them on both sides.
    connections.close_all()
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_ARGUMENTS)
        yield chromium
        chromium.close()
        connections.close_all()


class Console:
    """The errors of every page in a test."""

    def __init__(self):
        self.errors = []
        self._allowed = []

    def allow(self, text):
        """Expect errors that contain `text`, such as "status of 409" where a refusal is the point."""
        self._allowed.append(text)

    def watch(self, context):
        context.on("console", self._on_message)
        context.on("weberror", lambda thrown: self.errors.append(f"Uncaught: {thrown.error.stack or thrown.error}"))

    def unexpected(self):
        return [error for error in self.errors if not any(text in error for text in self._allowed)]

    def _on_message(self, message):
        # A battle can move on while its page asks for the planned orders. The page expects that refusal.
        overtaken = "status of 409" in message.text and "/planned-orders/?commander=" in message.location["url"]
        if message.type == "error" and not overtaken:
            self.errors.append(f"{message.text} ({message.location['url']})")


@pytest.fixture
def console():
    return Console()


def requests_made(page):
    """The addresses for which the page has gone to the server, even if only to hear that nothing has changed."""
    return page.evaluate("performance.getEntries().filter((entry) => entry.transferSize).map((entry) => entry.name)")


@pytest.fixture
def new_page(browser, live_site, console):
    """`new_page(player, width=390)` opens a browser of its own, signed in if a player is given. Paths are relative."""
    contexts = []

    def open_page(player=None, *, width=1440, height=900, **options):
        context = browser.new_context(base_url=live_site, viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        console.watch(context)
        if player is not None:
            context.add_cookies(
                [{"name": settings.SESSION_COOKIE_NAME, "value": session_key(player), "url": live_site}]
            )
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not console.unexpected(), "\n".join(console.unexpected())


@pytest.fixture
def page(new_page):
    return new_page()
