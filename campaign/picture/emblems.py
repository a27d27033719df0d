"""Clans' emblems, from the paths that the pages draw."""

import cmath
import math
import re
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw

from campaign.picture.scene import Holder
from core.art import sprites

SHEET_SIDE, MASK_SIDE, CURVE_STEPS = 32, 128, 12
_NUMBERS_TAKEN = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "a": 7}


def emblem_picture(static: Path, holder: Holder, size: int) -> Image.Image:
    if holder.icon:
        return Image.open(BytesIO(holder.icon)).convert("RGBA").resize((size, size), Image.Resampling.LANCZOS)
    picture = Image.new("RGBA", (size, size), holder.colour)
    picture.putalpha(emblem_mask(static, holder.emblem).resize((size, size), Image.Resampling.LANCZOS))
    return picture


@cache
def emblem_mask(static: Path, emblem: int) -> Image.Image:
    sheet, symbol = sprites.emblem(emblem)
    svg = (static / "art" / f"{sheet}.svg").read_text(encoding="utf-8")
    mask, scale = Image.new("1", (MASK_SIDE, MASK_SIDE)), MASK_SIDE / SHEET_SIDE
    for loop in re.findall(r"M[^M]+", re.findall(rf'id="{symbol}".*? d="([^"]+)"', svg)[0]):
        shape = Image.new("1", mask.size)
        ImageDraw.Draw(shape).polygon([(at.real * scale, at.imag * scale) for at in _outline(loop)], fill=1)
        mask = ImageChops.logical_xor(mask, shape)
    return mask.convert("L")


def _outline(loop: str) -> list[complex]:
    """The corners of one closed SVG subpath, with its curves cut into straight pieces."""
    points: list[complex] = []
    at = handle = 0j
    for command, numbers in _steps(loop):
        origin = at if command.islower() else 0j
        pairs = [origin + complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=False)]
        match command.lower():
            case "h":
                points.append(complex(origin.real + numbers[0], at.imag))
            case "v":
                points.append(complex(at.real, origin.imag + numbers[0]))
            case "c" | "s":
                first, handle, end = pairs if len(pairs) == 3 else (2 * at - handle, *pairs)
                points += _curve(at, first, handle, end)
            case "a":
                across, down, _tilt, large, clockwise, x, y = numbers
                points += _arc(at, origin + complex(x, y), across, down, bool(large), bool(clockwise))
            case _:
                points += pairs
        at = points[-1]
    return points


def _steps(loop: str) -> Iterator[tuple[str, list[float]]]:
    for command, arguments in re.findall(r"([A-Ya-y])([^A-Za-z]*)", loop):
        numbers, taken = [float(it) for it in re.findall(r"-?\d*\.?\d+", arguments)], _NUMBERS_TAKEN[command.lower()]
        for start in range(0, len(numbers), taken):
            yield command, numbers[start : start + taken]


def _curve(start: complex, first: complex, second: complex, end: complex) -> list[complex]:
    shares = [(step / CURVE_STEPS, 1 - step / CURVE_STEPS) for step in range(1, CURVE_STEPS + 1)]
    return [u**3 * start + 3 * u * u * t * first + 3 * u * t * t * second + t**3 * end for t, u in shares]


def _arc(start: complex, end: complex, across: float, down: float, large: bool, clockwise: bool) -> list[complex]:
    """Worked out on the unit circle, and then stretched."""
    a, b = (complex(point.real / across, point.imag / down) for point in (start, end))
    half = (b - a) / 2
    rise = math.sqrt(max(0, 1 - abs(half) ** 2)) * (1 if large != clockwise else -1)
    centre = a + half + 1j * half / abs(half) * rise
    turn = cmath.phase((b - centre) / (a - centre)) % math.tau - (0 if clockwise else math.tau)
    steps = 2 * CURVE_STEPS
    points = (centre + (a - centre) * cmath.exp(1j * turn * step / steps) for step in range(1, steps + 1))
    return [complex(point.real * across, point.imag * down) for point in points]
