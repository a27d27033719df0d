import pytest

from tests.organiser.support import Desk, superuser


@pytest.fixture
def desk(time):
    return Desk(superuser())
