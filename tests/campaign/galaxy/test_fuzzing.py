"""Whatever a file holds, the readers give a result or one printable line."""

import copy
import json
from contextlib import contextmanager

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaign.galaxy import galaxy_json
from core.files import FileError
from core.files.rulesets import read_ruleset
from core.ruleset import Ruleset, standard
from tests.campaign.galaxy.samples import CSV, JSON, TOML, XML, assert_complete, read

pytestmark = pytest.mark.standalone
fuzz = settings(max_examples=120, derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)

SCALARS = st.one_of(
    st.integers(-1, 12),
    st.booleans(),
    st.floats(),
    st.text(st.characters(), max_size=4),
    st.sampled_from([None, 10**30, 10**400, "mine", "artefact", "wormhole", "a1", "%(x)s", "\ud800"]),
)
VALUES = SCALARS | st.lists(SCALARS, max_size=3) | st.dictionaries(st.text(max_size=3), SCALARS, max_size=2)
SCRAPS = st.binary(max_size=4) | st.sampled_from([b"<", b"&#0;", b'"', b"[", b"}", b"-", b"1e999", b"\\ud800", b"\n"])


@contextmanager
def at_worst_one_line():
    try:
        yield
    except FileError as error:
        assert str(error).isprintable()
        assert 0 < len(str(error)) < 1000


@fuzz
@given(st.data())
def test_damaged_table_bytes(data):
    try:
        assert_complete(read(data.draw(damaged(CSV))))
    except FileError as error:
        assert all(line.isprintable() and 0 < len(line) < 1000 for line in str(error).split("\n"))


def check_galaxy(content):
    with at_worst_one_line():
        galaxy = read(content)
        assert_complete(galaxy)
        try:
            assert read(galaxy_json(galaxy), seed=2) == galaxy
        except FileError as error:
            pytest.fail(f"an export was refused: {error}")


@st.composite
def damaged(draw, text):
    data = text.encode(draw(st.sampled_from(["utf-8", "utf-8", "utf-16", "cp1252"])))
    for _cut in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        data = data[:start] + draw(SCRAPS) + data[start + draw(st.integers(0, 8)) :]
    return data


def paths(value, path=()):
    steps = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [found for step, item in steps for found in ((*path, step), *paths(item, (*path, step)))]


def replaced(document, path, value):
    holder = document = copy.deepcopy(document)
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return document


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(item)}" for key, item in value.items() if item is not None) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return repr(value) if isinstance(value, float) else json.dumps(value)


FULL_GALAXY = json.loads(galaxy_json(read(JSON)))
FULL_RULES = standard().model_dump(mode="json")


@fuzz
@given(damaged(JSON) | damaged(XML) | st.binary())
def test_damaged_galaxy_bytes(data):
    check_galaxy(data)


@fuzz
@given(st.sampled_from(paths(FULL_GALAXY)), VALUES)
def test_any_value_anywhere_in_a_galaxy(path, value):
    check_galaxy(replaced(FULL_GALAXY, path, value))


@fuzz
@given(damaged(TOML) | st.binary())
def test_damaged_ruleset_bytes(data):
    with at_worst_one_line():
        assert isinstance(read_ruleset(data), Ruleset)


@fuzz
@given(st.sampled_from(paths(FULL_RULES)), VALUES)
def test_any_value_anywhere_in_a_ruleset(path, value):
    section = path[0]
    text = f"{section} = {toml(replaced({section: FULL_RULES[section]}, path, value)[section])}"
    with at_worst_one_line():
        assert "wormhole" in read_ruleset(text.encode()).structure_types
