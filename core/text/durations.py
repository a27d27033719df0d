"""Spans of time in the reader's language."""

from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

# By their minutes.
_UNITS = {
    7 * 24 * 60: ngettext_lazy("%d week", "%d weeks"),
    24 * 60: ngettext_lazy("%d day", "%d days"),
    60: ngettext_lazy("%d hour", "%d hours"),
    1: ngettext_lazy("%d minute", "%d minutes"),
}


def duration(seconds: int, most_units: int = 2) -> str:
    """The largest units that are not zero: "1 h 30 min"."""
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    parts = ((days, _("%(n)s d")), (hours, _("%(n)s h")), (minutes, _("%(n)s min")), (seconds, _("%(n)s s")))
    return " ".join([unit % {"n": size} for size, unit in parts if size][:most_units]) or parts[-1][1] % {"n": 0}


def spelled_out(minutes: int) -> str:
    """In the largest unit that is exact: "90 minutes"."""
    unit = next(unit for unit in _UNITS if minutes % unit == 0)
    return _UNITS[unit] % (minutes // unit)


def roughly(span: timedelta) -> str:
    """Rounded to the largest unit of which there are at least two."""
    minutes = span / timedelta(minutes=1)
    unit = next((unit for unit in _UNITS if minutes >= 2 * unit), 1)
    return spelled_out(max(1, round(minutes / unit)) * unit)
