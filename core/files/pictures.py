"""Uploaded pictures. Only their pixels are kept, so nothing else in a file ever reaches a browser."""

import warnings
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from io import BytesIO
from math import ceil
from typing import NamedTuple

from django.http import HttpResponse
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from core.files.errors import FileError
from core.files.limits import require_size

FORMATS = ("PNG", "JPEG", "WEBP")
MOST_PIXELS = 8192
ROWS_AT_ONCE = 128

# A small file can unpack to hundreds of megabytes, which the allocator then keeps for the thread that used them.
_unpacker = ThreadPoolExecutor(1, "pictures")


class PictureTooWide(FileError):
    pass


class Picture(NamedTuple):
    """What is stored, and the size of what was uploaded."""

    webp: bytes
    width: int
    height: int


def shrink_picture(
    data: bytes, side: int, *, square: bool = False, quality: int = 90, most_pixels: int = MOST_PIXELS
) -> Picture:
    """Upright and at most `side` pixels each way, or with `square` its middle at exactly that size.

    Slow enough to belong before the gate. Raises `FileError`.
    """

    def shrink() -> Picture:
        picture, (width, height) = _decode(require_size(data), side, most_pixels)
        if square:
            picture = ImageOps.fit(picture, (side, side), Image.Resampling.LANCZOS)
        picture.thumbnail((side, side))
        return Picture(encode_webp(picture, quality), width, height)

    return _unpacker.submit(copy_context().run, shrink).result()  # The context holds the language of an error.


def encode_webp(picture: Image.Image, quality: int = 90) -> bytes:
    picture.info.clear()
    encoded = BytesIO()
    picture.save(encoded, "WEBP", quality=quality)
    return encoded.getvalue()


def picture_response(webp: bytes | memoryview) -> HttpResponse:
    """For an address that changes with the picture, so that it may be kept for good."""
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "X-Content-Type-Options": "nosniff"}
    return HttpResponse(bytes(webp), content_type="image/webp", headers=headers)


def _decode(data: bytes, side: int, most_pixels: int) -> tuple[Image.Image, tuple[int, int]]:
    """Upright, in RGBA and not needlessly larger than `side`; and its full size."""
    too_wide = PictureTooWide(_("a picture is at most %(most)s pixels wide and high") % {"most": f"{most_pixels:,}"})
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=FORMATS) as picture:
            # Opening reads only the header, so a small file of a vast picture is refused before it is unpacked.
            if max(picture.size) <= most_pixels:
                ImageOps.exif_transpose(picture, in_place=True)
                return _reduced(picture, max(min(picture.size) // side, 1)), picture.size
    except Image.DecompressionBombError:
        raise too_wide from None
    except Exception:  # Pillow reports damaged files with many types of exception.
        raise FileError(_("That file is not a whole PNG, JPEG or WebP picture.")) from None
    raise too_wide


def _reduced(picture: Image.Image, factor: int) -> Image.Image:
    """Strip by strip, since converting and reducing each copy what they are given."""
    small = Image.new("RGBA", (ceil(picture.width / factor), ceil(picture.height / factor)))
    rows = ceil(ROWS_AT_ONCE / factor) * factor
    for top in range(0, picture.height, rows):
        strip = picture.crop((0, top, picture.width, min(top + rows, picture.height)))
        small.paste(_in_colour(strip).reduce(factor), (0, top // factor))
    return small


def _in_colour(picture: Image.Image) -> Image.Image:
    if picture.mode == "I;16":  # Converting would clip 16-bit greys to white.
        picture = picture.point(lambda value: value / 256)
    return picture.convert("RGBA")
