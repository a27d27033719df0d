"""Logs go to standard error: quiet text in the embedded mode, a JSON object a line in production."""

from planetwars.settings.environment import PACKAGES, read_choice
from planetwars.settings.services import EMBEDDED

_level = read_choice("PLANETWARS_LOG_LEVEL", ("debug", "info", "warning", "error"), "warning" if EMBEDDED else "info")
_format = read_choice("PLANETWARS_LOG_FORMAT", ("text", "json"), "text" if EMBEDDED else "json")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {"()": "planetwars.ops.logs.JsonFormatter"},
    },
    "filters": {"outages": {"()": "planetwars.ops.logs.OutageFilter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": _format, "filters": ["outages"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        **{app: {"level": _level.upper()} for app in PACKAGES},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # A refusal or a 404 is not the operator's concern.
    },
}
