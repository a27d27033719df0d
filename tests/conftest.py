import gc
import os

import hypothesis
import pytest
from django.utils import translation

from tests.support.caches import clear_caches
from tests.support.needs import missing_needs

pytest_plugins = [
    "tests.support.site",
    "tests.support.browser",
    "tests.support.world",
    "tests.support.mail",
    "tests.support.crowds",
]

IN_CI = os.environ.get("CI", "").lower() in {"true", "1"}
MISSING = missing_needs()
# Storage, locks, money and the walks over every route. CI has no time to run everything twice.
ON_BOTH_DATABASES = ("tests/core/", "tests/market/", "tests/planetwars/", "tests/released/", "tests/site/")

hypothesis.settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=50,
    deadline=None,
    database=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        if item.nodeid.startswith(ON_BOTH_DATABASES) and not item.get_closest_marker("standalone"):
            item.add_marker(pytest.mark.both_databases)
    yield
    if IN_CI and "postgres" in MISSING and not config.option.markexpr:
        # This is the SQLite pass. The PostgreSQL pass selects by marker, so it cannot lose these tests.
        elsewhere = [item for item in items if item.get_closest_marker("postgres") or item.get_closest_marker("redis")]
        config.hook.pytest_deselected(items=elsewhere)
        items[:] = [item for item in items if item not in elsewhere]
    # Playwright keeps an event loop running in the main thread, and no async test can follow that.
    items.sort(key=lambda item: item.get_closest_marker("browser") is not None)


def pytest_collection_finish():
    """Walking everything that has been imported, again and again, would take a good part of the run."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    for marker, reason in MISSING.items():
        if item.get_closest_marker(marker):
            (pytest.fail if IN_CI else pytest.skip)(reason)


@pytest.fixture(autouse=True)
def _clean_slate():
    yield
    clear_caches()
    translation.deactivate()
