"""Galaxies as documents, before any season holds them: generating, reading and writing. No database."""

from campaign.galaxy.document import MAX_PLANETS, Galaxy, GalaxyPlanet, GalaxyStructure, galaxy_json
from campaign.galaxy.generator import MIN_GENERATED_PLANETS, generate_galaxy
from campaign.galaxy.reading import read_galaxy

__all__ = [
    "MAX_PLANETS",
    "MIN_GENERATED_PLANETS",
    "Galaxy",
    "GalaxyPlanet",
    "GalaxyStructure",
    "galaxy_json",
    "generate_galaxy",
    "read_galaxy",
]
