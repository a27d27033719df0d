"""Text in the site's fonts."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont

Font = ImageFont.FreeTypeFont

# The pages' copy of Inter has only western letters, since a browser has other fonts to turn to.
BODY = "vendor/inter-ui/InterVariable.woff2"
DISPLAY = "vendor/exo-2/exo-2-latin-wght-normal.woff2"
NO_LETTER = "\U0010fffd"


class Line(NamedTuple):
    text: str
    font: Font

    @property
    def cut(self) -> bool:
        return self.text.endswith("…")

    @property
    def width(self) -> float:
        return self.font.getlength(self.text)


class Lettering:
    def __init__(self, static: Path) -> None:
        self._body, self._display = static / BODY, static / DISPLAY

    def line(self, text: str, size: int, *, widest: float, weight: int = 500, display: bool = False) -> Line:
        """The text, cut to fit. Letters that no font has are left out, so it may come back empty."""
        path = self._display if display and all(_has(self._display, letter) for letter in text) else self._body
        font = _font(path, size, weight)
        whole = text = " ".join("".join(letter for letter in text if _has(path, letter)).split())
        if path == self._display and text.isupper():
            whole = text = text.replace(" ", "  ")  # Its space is too narrow for capitals.
        while whole and font.getlength(text) > widest:
            whole = whole[:-1].rstrip()
            text = f"{whole}…"
        return Line(text, font)


@cache
def _font(path: Path, size: int, weight: int) -> Font:
    font = ImageFont.truetype(path, size)
    axes = font.get_variation_axes()
    font.set_variation_by_axes([weight if axis["name"] == b"Weight" else axis["default"] or 0 for axis in axes])
    return font


@lru_cache(maxsize=4096)
def _has(path: Path, letter: str) -> bool:
    font = _font(path, 16, 500)
    return letter == " " or (letter.isprintable() and bytes(font.getmask(letter)) != bytes(font.getmask(NO_LETTER)))
