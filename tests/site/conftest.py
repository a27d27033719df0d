import pytest

from tests.site.routes import Browsers
from tests.site.scene import Scene


@pytest.fixture
def scene(time, settings):
    settings.EMAIL_ENABLED = True
    settings.WEBHOOK_HOSTS = ["hooks.invalid"]  # No job runs in these tests, so nothing is ever sent.
    return Scene()


@pytest.fixture
def browsers(scene):
    return Browsers(scene)
