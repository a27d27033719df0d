import io
import json

import pytest
from django.core.management import call_command, execute_from_command_line

from tests.campaign.galaxy.samples import NAMES, TOML, XML

pytestmark = pytest.mark.standalone


def printed(*arguments):
    output = io.StringIO()
    call_command("galaxy", *map(str, arguments), stdout=output)
    return output.getvalue()


def test_it_generates_the_same_galaxy_from_one_seed():
    galaxy = printed("--planets", 12, "--seed", 3)
    assert len(json.loads(galaxy)["planets"]) == 12
    assert printed("--planets", 12, "--seed", 3) == galaxy != printed("--planets", 12, "--seed", 4)


def test_it_converts_a_file_and_leaves_its_own_output_unchanged(tmp_path, monkeypatch):
    (tmp_path / "old.xml").write_text(XML, encoding="utf-16")
    converted = printed(tmp_path / "old.xml")
    assert tuple(planet["name"] for planet in json.loads(converted)["planets"]) == NAMES
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(converted.encode("ascii"))))
    assert printed("-", "--seed", 8) == converted


def test_a_ruleset_gives_the_size(tmp_path):
    (tmp_path / "rules.toml").write_text(TOML, encoding="utf-8")
    assert len(json.loads(printed("--ruleset", tmp_path / "rules.toml"))["planets"]) == 77


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["bad.xml"], "link 5 names planet 9999, which is not in the file"),
        (["absent.json"], "cannot read absent.json"),
        (["--planets", "0"], "from 5 to 5,000 planets, not 0"),
        (["bad.xml", "--planets", "9"], "not allowed with"),
    ],
)
def test_a_mistake_gets_a_message_and_a_failing_status(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.xml").write_text(XML.replace("<int>5<", "<int>9999<"), encoding="utf-8")
    with pytest.raises(SystemExit) as stop:
        execute_from_command_line(["planetwars", "galaxy", *arguments])
    output, errors = capsys.readouterr()
    assert stop.value.code != 0
    assert output == ""
    assert message in errors
