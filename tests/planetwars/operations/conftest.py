import pytest

from tests.support.services import Postgres


@pytest.fixture(scope="package")
def postgres():
    with Postgres(durable=False, tls=True) as server:
        yield server
