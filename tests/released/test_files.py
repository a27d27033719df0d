"""Files that a release opened still open, and its migrations stay as they were."""

import hashlib
import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.released.support import RELEASES, differences

pytestmark = pytest.mark.standalone

ROOT = Path(__file__).resolve().parents[2]

# These open, but `core.files.decoding` leaves their code pages out, since it could not tell them from Windows-1252.
WRONG_LETTERS = {"windows-1250", "windows-1251", "shift_jis"}


def convert(path):
    output = StringIO()
    call_command("galaxy", str(path), stdout=output)
    return json.loads(output.getvalue())


def test_released_migrations_are_never_edited(release):
    """Sites have applied them, and would never see the change. Add a new migration."""
    released = json.loads(release.read("migrations.json"))
    present = {name: (ROOT / name).read_bytes().replace(b"\r\n", b"\n") for name in released}
    assert {name: hashlib.sha256(data).hexdigest() for name, data in present.items()} == released


def test_a_galaxy_that_the_release_wrote_is_read_in_full(release):
    written = json.loads(release.read("files/galaxy.json"))
    assert not list(differences(written, convert(release.folder / "files/galaxy.json")))


@pytest.mark.parametrize(
    ("path", "names"),
    [
        pytest.param(release.folder / "files" / file, names, id=f"{release.name}-{file}")
        for release in RELEASES
        for file, names in release.facts.planet_names.items()
    ],
)
def test_names_are_read_in_each_encoding_that_the_release_opened(path, names):
    read = [planet["name"] for planet in convert(path)["planets"]]
    assert len(read) == len(names)
    assert (read == names) == (path.stem not in WRONG_LETTERS)


def test_the_comparison_allows_new_keys_and_nothing_else():
    released = {"rows": [{"id": 1, "open": True}]}
    assert not list(differences(released, {"rows": [{"id": 1, "open": True, "new": 2}], "new": 3}))
    for rows in ([], [{"id": 1}], [{"id": 2, "open": True}], [{"id": 1, "open": 1}], released["rows"] * 2, None):
        assert list(differences(released, {"rows": rows}))
