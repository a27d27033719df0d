import pytest

from tests.site import rights
from tests.site.browsers import Browsers
from tests.site.scene import passing_scene


@pytest.fixture(scope="module")
def _modules_scene(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), passing_scene() as scene:
        yield scene


@pytest.fixture
def scene(_modules_scene, time):
    """Built once for a module. What a test changes is rolled back."""
    return _modules_scene


@pytest.fixture
def rows(scene):
    return rights.table(scene)


@pytest.fixture
def browsers(scene):
    return Browsers(scene)
