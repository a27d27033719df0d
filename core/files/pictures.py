"""Uploaded pictures. Only their pixels are kept, so nothing else in a file ever reaches a browser."""

import warnings
from io import BytesIO

from django.http import HttpResponse
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from core.files.errors import FileError
from core.files.limits import require_size

FORMATS = ("PNG", "JPEG", "WEBP")
MOST_PIXELS = 8192


class PictureTooWide(FileError):
    pass


def decode_picture(data: bytes, most_pixels: int = MOST_PIXELS) -> Image.Image:
    """Upright and in RGBA. Slow enough to belong before the gate. Raises `FileError`."""
    require_size(data)
    too_wide = PictureTooWide(_("a picture is at most %(most)s pixels wide and high") % {"most": f"{most_pixels:,}"})
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=FORMATS) as picture:
            # Opening reads only the header, so a small file of a vast picture is refused before it is unpacked.
            if max(picture.size) <= most_pixels:
                return _in_colour(ImageOps.exif_transpose(picture))
    except Image.DecompressionBombError:
        raise too_wide from None
    except Exception:  # Pillow reports damaged files with many types of exception.
        raise FileError(_("That file is not a whole PNG, JPEG or WebP picture.")) from None
    raise too_wide


def encode_webp(picture: Image.Image, quality: int = 90) -> bytes:
    picture.info.clear()
    encoded = BytesIO()
    picture.save(encoded, "WEBP", quality=quality)
    return encoded.getvalue()


def picture_response(webp: bytes | memoryview) -> HttpResponse:
    """For an address that changes with the picture, so that it may be kept for good."""
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "X-Content-Type-Options": "nosniff"}
    return HttpResponse(bytes(webp), content_type="image/webp", headers=headers)


def _in_colour(picture: Image.Image) -> Image.Image:
    if picture.mode == "I;16":  # Converting would clip 16-bit greys to white.
        picture = picture.point(lambda value: value / 256)
    return picture.convert("RGBA")
