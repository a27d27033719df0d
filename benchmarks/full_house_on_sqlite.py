"""The scene of `benchmarks.support.full_house`, with `serve` on SQLite."""

import sys
import tempfile

from benchmarks.support.services import use_services


def main() -> bool:
    with tempfile.TemporaryDirectory() as home:
        use_services("", "", home)
        from benchmarks.support import full_house

        return full_house.measure(dict)


if __name__ == "__main__":
    sys.exit(not main())
