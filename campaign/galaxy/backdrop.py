"""The organiser's picture behind the map, and where it lies. No database."""

from functools import lru_cache
from typing import NamedTuple

from campaign.galaxy.document import Galaxy
from campaign.galaxy.geometry import Fit, corners
from core.files.pictures import Picture, shrink_picture

STORED_SIDE = 4096
# How far a picture reaches beyond the outermost planets.
OVERHANG = 1.2
# Positions that span less of a picture than this are in another unit than its pixels.
LEAST_SPAN = 0.4


class Frame(NamedTuple):
    """In the planets' coordinates."""

    left: float
    top: float
    width: float
    height: float


@lru_cache(maxsize=1)  # Each step of the season's form plans anew.
def read_picture(data: bytes) -> Picture:
    """Raises `FileError`."""
    return shrink_picture(data, STORED_SIDE, quality=82)


def frame_for(picture: Picture, galaxy: Galaxy, fit: Fit | None = None) -> Frame:
    """Behind all planets. If a table gave their positions in the picture's pixels, each lies on its own spot."""
    low, high = corners([complex(planet.x, planet.y) for planet in galaxy.planets])
    span, size = high - low, complex(picture.width, picture.height)
    if fit:
        start, end = fit(0j), fit(size)
        inside = start.real <= low.real + 1e-5 and start.imag <= low.imag + 1e-5
        inside = inside and high.real - 1e-5 <= end.real and high.imag - 1e-5 <= end.imag
        if inside and max(span.real / size.real, span.imag / size.imag) >= LEAST_SPAN * fit.scale:
            return Frame(start.real, start.imag, (end - start).real, (end - start).imag)
    size *= OVERHANG * max(span.real / size.real, span.imag / size.imag)
    corner = (low + high - size) / 2
    return Frame(corner.real, corner.imag, size.real, size.imag)
