"""A clan's uploaded icon. Only its pixels are kept, so nothing else in the file ever reaches a browser."""

import warnings
from io import BytesIO

from django.core.files import File
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from core.actions.refusals import Malformed
from core.files.limits import MEGABYTE

MOST_MEGABYTES = 1
MOST_PIXELS = 2048
FORMATS = ("PNG", "JPEG", "WEBP")
STORED_SIZE = (256, 256)


def encode_icon(upload: "File[bytes]") -> bytes:
    """The middle square of the picture, as a small WebP. Slow enough to belong before the gate."""
    data = upload.read(MOST_MEGABYTES * MEGABYTE + 1)
    if len(data) > MOST_MEGABYTES * MEGABYTE:
        raise Malformed("icon_too_large", _("An icon's file has at most %(most)s MB."), most=MOST_MEGABYTES)
    square = ImageOps.fit(_decode(data), STORED_SIZE, Image.Resampling.LANCZOS)
    square.info.clear()
    encoded = BytesIO()
    square.save(encoded, "WEBP", quality=90)
    return encoded.getvalue()


def _decode(data: bytes) -> Image.Image:
    too_wide = Malformed("icon_too_wide", _("An icon is at most %(most)s pixels wide and high."), most=MOST_PIXELS)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=FORMATS) as picture:
            # Opening reads only the header, so a small file of a vast picture is refused before it is unpacked.
            if max(picture.size) <= MOST_PIXELS:
                return _in_colour(ImageOps.exif_transpose(picture))
    except Image.DecompressionBombError:
        raise too_wide from None
    except Exception:  # Pillow reports damaged files with many types of exception.
        raise Malformed("invalid_icon", _("That file is not a whole PNG, JPEG or WebP picture.")) from None
    raise too_wide


def _in_colour(picture: Image.Image) -> Image.Image:
    if picture.mode == "I;16":  # Converting would clip 16-bit greys to white.
        picture = picture.point(lambda value: value / 256)
    return picture.convert("RGBA")
