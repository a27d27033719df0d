"""The site's own settings, and one more route."""

from planetwars.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.support.urls"
