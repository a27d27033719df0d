"""Colours that can be seen against dark space."""

import re
from functools import lru_cache

# Neighbours differ most, since a young season uses only the first few.
CLAN_COLOURS = (
    "#ff5d5d",
    "#4d9fff",
    "#ffc53d",
    "#3ddc84",
    "#b583ff",
    "#ff8f3d",
    "#2fd8d0",
    "#ff7ac6",
    "#b8e637",
    "#8490ff",
    "#e8c9a0",
    "#e263f0",
    "#9be3ff",
    "#d9825f",
    "#a5f0c5",
    "#e9edf7",
)
NEUTRAL = "#8b97b3"
PANEL = "#121a2e"
LEAST_CONTRAST = 4.5


def channels(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def mix(colour: str, other: str, share: float) -> str:
    """`colour`, moved `share` of the way to `other`."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def luminance(colour: str) -> float:
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in channels(colour)]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(colour: str, other: str) -> float:
    """The WCAG contrast ratio."""
    darker, lighter = sorted((luminance(colour), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=1024)
def readable(colour: str) -> str:
    """A clan's chosen colour, lightened just enough to stand out on a panel."""
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
        return NEUTRAL
    shades = (mix(colour, "#ffffff", step / 20) for step in range(21))
    return next(shade for shade in shades if contrast(shade, PANEL) >= LEAST_CONTRAST)
