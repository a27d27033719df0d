import pytest

from core.actions import jobs
from planetwars.runner.web import listen, running_web


@pytest.fixture
def staged(settings):
    """No job runs unless a scene runs it, so that its battles stay as they are."""
    settings.ROOT_URLCONF, settings.EMAIL_ENABLED = "tests.pages.urls", True
    before = jobs.send_to_workers(False)
    yield
    jobs.send_to_workers(before)


@pytest.fixture
def live_site(transactional_db, settings, staged):
    with listen("127.0.0.1", 0) as listener, running_web(listener):
        settings.SITE_URL = f"http://127.0.0.1:{listener.getsockname()[1]}"
        yield settings.SITE_URL
