"""The scene of `benchmarks.support.full_house`, with one web process, a worker and a scheduler."""

from itertools import count

from django.conf import settings
from django.db import connection

from benchmarks.support import full_house


def main() -> bool:
    numbers = count(1)

    def new_services() -> dict[str, str]:
        number = next(numbers)
        with connection.cursor() as cursor:
            cursor.execute(f"CREATE DATABASE house{number}")
        return {
            "DATABASE_URL": f"{settings.DATABASE_URL.rpartition('/')[0]}/house{number}",
            "REDIS_URL": f"{settings.REDIS_URL.rpartition('/')[0]}/{number}",
        }

    return full_house.measure(new_services)
