"""Open tabs without a browser. They repeat what a real one told the server, and do what the server tells them."""

import asyncio
import gzip
import json
import resource
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from websockets.asyncio.client import connect

from tests.support.browser import CHROMIUM_ARGUMENTS
from tests.support.needs import find_chromium


async def fetch(url: str, path: str, headers: dict[str, str], body: bytes = b"") -> float:
    """The seconds of one request, a POST if it has a body. An order on a planet that is in battle is no error."""
    address, began = urlsplit(url), time.perf_counter()
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    headers = {"Host": address.netloc, "Connection": "close", "Accept-Encoding": "gzip", **headers}
    lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", f"Content-Length: {len(body)}"]
    writer.write(
        "\r\n".join([*lines, *(f"{name}: {value}" for name, value in headers.items()), "\r\n"]).encode() + body
    )
    answer = await asyncio.wait_for(reader.read(), 60)
    writer.close()
    if answer[9:10] != b"2" and b"planet_in_battle" not in answer:
        raise RuntimeError(f"{path} answered {answer[:300]!r}")
    return time.perf_counter() - began


async def order(url: str, token: str, *, planet: int) -> float:
    """One that trades, so that the map changes."""
    body = json.dumps({"planet": planet, "side": "buy", "quantity": 1, "price": 45})
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    return await fetch(url, "/api/v1/orders/", headers, body.encode())


def cookie(session: str) -> dict[str, str]:
    return {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session}"}


@dataclass
class SimulatedTab:
    url: str
    session: str
    watching: dict[str, Any]
    requests: Counter[str] = field(default_factory=Counter)
    greeted: bool = False
    # When it was first sent a text, once the benchmark has said which to wait for.
    awaited: str = ""
    heard_at: float | None = None

    async def run(self, connecting: asyncio.Semaphore) -> None:
        async with connecting:
            address, headers = f"ws{self.url.removeprefix('http')}/ws/tab/", cookie(self.session)
            # A browser answers pings, and sends none.
            options: dict[str, Any] = {"proxy": None, "open_timeout": 60, "max_size": None, "ping_interval": None}
            socket = await connect(address, additional_headers=headers, **options)
            await socket.send(json.dumps(self.watching))
        async with socket:
            async for frame in socket:
                self.greeted = True
                if self.awaited and self.heard_at is None and self.awaited in _text(frame):
                    self.heard_at = time.perf_counter()
                if isinstance(frame, str) and (scope := json.loads(frame).get("refresh")):
                    self.requests["/"] += 1
                    await fetch(self.url, "/", headers | {"X-Live-Refresh": scope})


OpenTabs = tuple[list[SimulatedTab], list[asyncio.Task[None]]]


def allow_sockets() -> None:
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard_limit, 8192), hard_limit))


async def open_tabs(url: str, watching: dict[str, Any], pages: Iterable[tuple[str, str]]) -> OpenTabs:
    """One for each session and state of its page."""
    connecting = asyncio.Semaphore(20)
    tabs = [SimulatedTab(url, session, watching | {"state": state}) for session, state in pages]
    tasks = [asyncio.create_task(tab.run(connecting)) for tab in tabs]
    async with asyncio.timeout(120):
        while not all(tab.greeted for tab in tabs):
            await asyncio.sleep(0.2)
    return tabs, tasks


def close_tabs(tasks: list[asyncio.Task[None]]) -> None:
    """Raises what any of them has met."""
    for task in tasks:
        if task.done():
            task.result()
        task.cancel()


def _text(frame: str | bytes) -> str:
    return frame if isinstance(frame, str) else gzip.decompress(frame).decode()


class RealTab:
    """The map in Chromium."""

    def __init__(self) -> None:
        self.watching: dict[str, Any] = {}
        self.requests: Counter[str] = Counter()

    async def open(self, playwright: Any, url: str, session: str) -> None:
        self.browser = await playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_ARGUMENTS)
        context = await self.browser.new_context(reduced_motion="reduce")
        await context.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": url}])
        page = await context.new_page()
        page.on("websocket", lambda socket: socket.on("framesent", lambda sent: self.watching.update(json.loads(sent))))
        await page.goto(url)
        await page.wait_for_selector("#map[data-complete]")
        page.on("request", self._count)

    def _count(self, request: Any) -> None:
        if request.resource_type == "fetch":
            self.requests[urlsplit(request.url).path] += 1
