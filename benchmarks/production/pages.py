"""Every page of a large site beside the same page of a demo-sized one, from two web processes.

Redis is emptied before each request, as a busy world never stands still long enough for a cache to help.
"""

from typing import NamedTuple

import redis
from django.conf import settings

from benchmarks.support.addresses import admin_pages, pages
from benchmarks.support.history import busy_site
from benchmarks.support.measuring import MOST_MEGABYTES, at_most, peak_megabytes
from benchmarks.support.population import LARGE, SMALL, Size
from benchmarks.support.sites import Site, Visitor
from clans.models import Player
from tests.support.site import SiteProcess, session_key

ROUNDS = 7
MOST_RATIO = 3


class Request(NamedTuple):
    viewer: str
    address: str


class Audience:
    """A visitor, a clan's founder and an admin, on one site."""

    def __init__(self, site: Site, web: SiteProcess) -> None:
        site.use()
        Player.objects.filter(pk=2).update(is_staff=True, is_superuser=True)
        keys = {
            "visitor": "",
            "founder": session_key(Player.objects.get(pk=1)),
            "admin": session_key(Player.objects.get(pk=2)),
        }
        self._cookies = {viewer: f"{settings.SESSION_COOKIE_NAME}={key}" if key else "" for viewer, key in keys.items()}
        self._visitor, self._cache = Visitor(web), redis.Redis.from_url(site.redis_url)

    def get(self, request: Request) -> tuple[int, float]:
        self._cache.flushdb()
        return self._visitor.get(request.address, Cookie=self._cookies[request.viewer])


def main() -> bool:
    small, large = built(SMALL), built(LARGE)
    with small.web() as small_web, large.web() as large_web:
        seconds = measure([Audience(small, small_web), Audience(large, large_web)])
        megabytes = peak_megabytes(large_web.process.pid)
    print(f"{SMALL} against {LARGE}; best of {ROUNDS}, in ms")
    ratios = {request: slow / quick for request, (quick, slow) in seconds.items()}
    for request in sorted(ratios, key=ratios.__getitem__):
        quick, slow = seconds[request]
        print(f"{request.viewer:<8}{request.address:<44}{quick * 1000:7.1f}{slow * 1000:7.1f}{ratios[request]:6.2f}")
    return all(
        [
            at_most(f"the worst ratio of {len(ratios)} pages", max(ratios.values()), MOST_RATIO),
            at_most("the web process's peak in MB", megabytes, MOST_MEGABYTES),
        ]
    )


def built(size: Size) -> Site:
    site = Site()
    busy_site(size)
    return site


def measure(audiences: list[Audience]) -> dict[Request, list[float]]:
    """The sites take turns, so that a busy machine slows them alike. The first round warms up and finds the pages."""
    wanted = [Request(viewer, address) for viewer in ("visitor", "founder") for address in pages()]
    wanted += [Request("admin", address) for address in admin_pages()]
    seconds = {}
    for request in wanted:
        statuses = {audience.get(request)[0] for audience in audiences}
        if statuses == {200}:
            seconds[request] = [float("inf")] * len(audiences)
        elif 200 in statuses or request.viewer == "admin":
            raise RuntimeError(f"{request} was answered with {statuses}.")
    for _ in range(ROUNDS):
        for request, best in seconds.items():
            best[:] = map(min, best, [audience.get(request)[1] for audience in audiences])
    return seconds
