"""A clan's uploaded icon."""

from django.core.files import File
from django.utils.translation import gettext as _

from core.actions.refusals import Malformed
from core.files import FileError
from core.files.limits import MEGABYTE
from core.files.pictures import PictureTooWide, shrink_picture

MOST_MEGABYTES = 1
MOST_PIXELS = 2048
STORED_SIDE = 256


def encode_icon(upload: "File[bytes]") -> bytes:
    """The middle square of the picture, as a small WebP. Slow enough to belong before the gate."""
    data = upload.read(MOST_MEGABYTES * MEGABYTE + 1)
    if len(data) > MOST_MEGABYTES * MEGABYTE:
        raise Malformed("icon_too_large", _("An icon's file has at most %(most)s MB."), most=MOST_MEGABYTES)
    try:
        return shrink_picture(data, STORED_SIDE, square=True, most_pixels=MOST_PIXELS).webp
    except PictureTooWide:
        message = _("An icon is at most %(most)s pixels wide and high.")
        raise Malformed("icon_too_wide", message, most=MOST_PIXELS) from None
    except FileError as error:
        raise Malformed("invalid_icon", str(error)) from None
