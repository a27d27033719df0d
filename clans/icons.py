"""A clan's uploaded icon."""

from django.core.files import File
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from core.actions.refusals import Malformed
from core.files import FileError
from core.files.limits import MEGABYTE
from core.files.pictures import PictureTooWide, decode_picture, encode_webp

MOST_MEGABYTES = 1
MOST_PIXELS = 2048
STORED_SIZE = (256, 256)


def encode_icon(upload: "File[bytes]") -> bytes:
    """The middle square of the picture, as a small WebP. Slow enough to belong before the gate."""
    data = upload.read(MOST_MEGABYTES * MEGABYTE + 1)
    if len(data) > MOST_MEGABYTES * MEGABYTE:
        raise Malformed("icon_too_large", _("An icon's file has at most %(most)s MB."), most=MOST_MEGABYTES)
    try:
        picture = decode_picture(data, MOST_PIXELS)
    except PictureTooWide:
        message = _("An icon is at most %(most)s pixels wide and high.")
        raise Malformed("icon_too_wide", message, most=MOST_PIXELS) from None
    except FileError as error:
        raise Malformed("invalid_icon", str(error)) from None
    return encode_webp(ImageOps.fit(picture, STORED_SIZE, Image.Resampling.LANCZOS))
