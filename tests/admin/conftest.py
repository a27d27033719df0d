import pytest

from tests.admin.support import Desk, superuser


@pytest.fixture
def desk(time):
    return Desk(superuser())
