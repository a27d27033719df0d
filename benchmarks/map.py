"""The map's frame rate beside a small galaxy's, and its weight. Run: .venv/bin/python -m benchmarks.map

It serves a scratch database on loopback, and exits with status 1 if a budget is missed.
"""

import os
import statistics
import sys
from collections import defaultdict

import django
import psutil

SMALL, LARGE = 100, 2000
LEAST_RATIO = 0.5
MOST_KILOBYTES = 500
CLANS = 8
PAN_ROUNDS = 3
# Pixels between neighbouring planets; None is the whole galaxy.
ZOOMS = {"overview": None, "close": 70}

# Sweeps a figure of eight for a number of frames, and answers with the frames a second.
PAN = """async (scale) => {
  const { camera } = galaxyMap;
  const frame = () => new Promise(requestAnimationFrame);
  camera.overview({ glide: false });
  if (scale) camera.lookAt(camera.centre, { scale, glide: false });
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const [frames, began] = [120, await frame()];
  for (let step = 0; step < frames; step += 1) {
    const angle = (2 * Math.PI * step) / frames;
    camera.panBy(22 * Math.cos(angle), 22 * Math.cos(2 * angle));
    await frame();
  }
  return (1000 * frames) / ((await frame()) - began);
}"""
BYTES_FETCHED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def main() -> int:
    from django.test.utils import setup_databases, teardown_databases

    from planetwars.runner.web import listen, running_web

    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
    try:
        serve_as_a_site_does()
        seasons = {size: busy_season(size) for size in (SMALL, LARGE)}
        with listen("127.0.0.1", 0) as listener, running_web(listener):
            met = report_browser(listener.getsockname()[1], seasons)
    finally:
        teardown_databases(databases, verbosity=0)
    return int(not met)


def serve_as_a_site_does() -> None:
    """The tests' settings would open a connection for each request."""
    from django.conf import settings

    settings.DATABASES["default"]["CONN_MAX_AGE"] = None
    settings.ALLOWED_HOSTS, settings.RATE_LIMITS_ON = ["127.0.0.1"], False


def busy_season(size: int) -> int:
    """A new current season, in which clans hold four planets of five and one in a hundred has a battle."""
    from django.db.models import F

    from campaign.galaxy import generate_galaxy
    from campaign.models import Influence, Planet
    from core.models import Season
    from core.ruleset import standard
    from core.ruleset.timetable import Timetable
    from seasons.creation import create_season
    from tests.support.world import make_clan, make_player

    Season.objects.update(status=Season.Status.ENDED)
    galaxy = generate_galaxy(planets=size, seed=1, rules=standard())
    season = create_season(galaxy=galaxy, rules=standard(), timetable=Timetable(every_seconds=3600), seed=1)
    planets = list(season.planets.order_by("number").values_list("pk", flat=True))
    share = size * 4 // 5 // CLANS
    for number in range(CLANS):
        player = make_player(f"player-{size}-{number}", make_clan(f"Clan {size}-{number}"))
        held = planets[number * share : (number + 1) * share]
        Planet.objects.filter(pk__in=held).update(clan=player.clan, owner=player)
        Influence.objects.bulk_create(
            Influence(season=season, planet_id=pk, player=player, clan=player.clan, points=600 + pk % 97) for pk in held
        )
    Planet.objects.filter(pk__in=planets[::100]).update(battle_id=F("pk"))
    return season.pk


def report_browser(port: int, seasons: dict[int, int]) -> bool:
    from playwright.sync_api import sync_playwright

    from tests.support.browser import CHROMIUM_ARGUMENTS
    from tests.support.needs import find_chromium

    kilobytes: dict[int, float] = {}
    rates: dict[tuple[str, int], list[float]] = defaultdict(list)
    costs: dict[tuple[str, int], list[float]] = defaultdict(list)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_ARGUMENTS)
        for size in (SMALL, LARGE) * PAN_ROUNDS:
            with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
                page = context.new_page()
                page.goto(f"http://127.0.0.1:{port}/?season={seasons[size]}")
                page.wait_for_selector("#map[data-control]")
                page.wait_for_timeout(2000)
                kilobytes[size] = page.evaluate(BYTES_FETCHED) / 1000
                for zoom, scale in ZOOMS.items():
                    began = browser_seconds()
                    rates[zoom, size].append(page.evaluate(PAN, scale))
                    costs[zoom, size].append(browser_seconds() - began)
    print(f"Panning at 1440 x 900, {SMALL} planets against {LARGE}, median of {PAN_ROUNDS} sweeps")
    ratios = []
    for zoom in ZOOMS:
        small, large = (statistics.median(rates[zoom, size]) for size in (SMALL, LARGE))
        light, heavy = (statistics.median(costs[zoom, size]) for size in (SMALL, LARGE))
        ratios.append(large / small)
        print(f"{zoom:>9}: {small:.0f} and {large:.0f} frames a second, {ratios[-1]:.2f}", end="; ")
        print(f"{light:.1f} and {heavy:.1f} CPU seconds, {light / heavy:.2f}")
    print("The home page, compressed, with an empty cache")
    for size, weight in kilobytes.items():
        print(f"{size:>9}: {weight:.0f} kB")
    return min(ratios) >= LEAST_RATIO and max(kilobytes.values()) < MOST_KILOBYTES


def browser_seconds() -> float:
    """The CPU time of Chromium's processes, which unlike the frame rate holds on a busy machine."""
    children = psutil.Process().children(recursive=True)
    times = (child.as_dict(["cpu_times"])["cpu_times"] for child in children if child.is_running())
    return sum(spent.user + spent.system for spent in times if spent)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    sys.exit(main())
