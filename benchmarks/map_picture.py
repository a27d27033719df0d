"""The picture's CPU time for the largest galaxy, beside a usual one. Run: python -m benchmarks.map_picture"""

import sys
import time
from pathlib import Path

from benchmarks.support.measuring import at_most
from campaign.galaxy import MAX_PLANETS, generate_galaxy
from campaign.picture.painting import paint
from campaign.picture.scene import Body, Holder, Scene
from core.art import CLAN_COLOURS
from core.ruleset import standard

STATIC = Path(__file__).parents[1] / "static"


def scattered(planets: int, clans: int) -> Scene:
    """The dearest case: each clan's planets lie all over the galaxy."""
    galaxy = generate_galaxy(planets=planets, seed=1, rules=standard())
    indices = {planet.id: index for index, planet in enumerate(galaxy.planets)}
    bodies = tuple(
        Body(planet.name, planet.x, planet.y, index % clans, planet.map.biome, planet.map.look)
        for index, planet in enumerate(galaxy.planets)
    )
    holders = tuple(
        Holder(f"Clan {clan}", f"C{clan}", CLAN_COLOURS[clan % len(CLAN_COLOURS)], clan, planets // clans)
        for clan in range(clans)
    )
    links = tuple((indices[a], indices[b]) for a, b in galaxy.links)
    return Scene("Site", "Season", "Turn 1", "", "Planets held", "Neutral", "More clans", bodies, links, holders)


def seconds(scene: Scene) -> float:
    paint(scene, b"", STATIC)  # Loads the fonts and draws the globes, as a process does once.
    began = time.process_time()
    paint(scene, b"", STATIC)
    return time.process_time() - began


def main() -> bool:
    usual, largest = seconds(scattered(60, 6)), seconds(scattered(MAX_PLANETS, 500))
    print(f"60 planets in 6 clans: {usual:.2f} s; 5,000 planets in 500 clans: {largest:.2f} s")
    return at_most("the largest beside the usual", largest / usual, 5)


if __name__ == "__main__":
    sys.exit(not main())
