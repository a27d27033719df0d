import io
import json

import pytest
from django.core.management import CommandError, call_command

pytestmark = pytest.mark.standalone

GOOD = {"lanes": 3, "length": 8, "turns": [[{"upgrade": "income"}, {"deploy": "b1", "lane": 0}], []]}
SIDES = {side: {"base": 10, "gold": 0, "income": 10} for side in ("attacker", "defender")}


def starting_with(*units, **more):
    return json.dumps({"lanes": 1, "length": 6, "start": {**SIDES, "units": units}, "turns": [[]], **more})


def skirmish(tmp_path, *lines):
    """The answers, and the error that set the exit status."""
    path, output, error = tmp_path / "scripts.jsonl", io.StringIO(), None
    path.write_bytes(b"\n".join(line if isinstance(line, bytes) else line.encode() for line in lines))
    try:
        call_command("skirmish", str(path), stdout=output)
    except CommandError as caught:
        error = caught
    return [json.loads(line) for line in output.getvalue().splitlines()], error


def arena(arguments):
    output = io.StringIO()
    call_command("arena", *arguments.split(), stdout=output)
    return output.getvalue()


def test_skirmish_answers_with_the_state_after_each_turn(tmp_path):
    (answer,), error = skirmish(tmp_path, "\ufeff" + json.dumps(GOOD) + "\r", "", " ")
    assert (error, answer["winner"], len(answer["states"])) == (None, None, 2)
    assert answer["states"][0] == {
        "attacker": {"base": 200, "gold": 70, "income": 20},
        "defender": {"base": 200, "gold": 100, "income": 10},
        "units": [[0, 1, "attacker", "b1", 50, 20]],
    }


def test_skirmish_starts_from_a_position_and_names_the_winner(tmp_path):
    (answer,), _ = skirmish(tmp_path, starting_with([0, 1, "defender", "b1", 5, 25], to_move="defender"))
    assert (answer["winner"], answer["states"][0]["attacker"]["base"]) == ("defender", -15)


BAD_LINES = {
    "not JSON": ("{", "Invalid JSON"),
    "not text": (b"\xff\xfe\0", "Invalid JSON"),
    "nested without end": ("[" * 5000, "Invalid JSON"),
    "too long": ("x" * 3_000_000, "longer than"),
    "no object": ("[]", "object"),
    "too many lanes": (json.dumps({**GOOD, "lanes": 6}), "lanes"),
    "a truth for a number": (json.dumps({**GOOD, "length": True}), "length"),
    "a misspelt key": (json.dumps({**GOOD, "tomove": "defender"}), "tomove"),
    "illegal order": (
        json.dumps({**GOOD, "turns": [[], [{"deploy": "g3", "lane": 0}]]}),
        "turn 2, order 1: That costs",
    ),
    "after the end": (starting_with([0, 4, "attacker", "b1", 5, 25], turns=[[], []]), "turn 2: The battle is over"),
    "unknown unit": (starting_with([0, 1, "attacker", "z9", 5, 5]), "unknown type"),
    "off the board": (starting_with([1, 1, "attacker", "b1", 5, 5]), "off the board"),
    "on the enemy's base": (starting_with([0, 5, "attacker", "b1", 5, 5]), "enemy's base"),
    "two on a field": (starting_with(*[[0, 1, "attacker", "b1", 5, 5]] * 2), "shares its field"),
}


@pytest.mark.parametrize("name", BAD_LINES)
def test_a_bad_line_names_its_cause_and_the_others_still_run(tmp_path, name):
    line, cause = BAD_LINES[name]
    (bad, good), error = skirmish(tmp_path, line, json.dumps(GOOD))
    assert cause in bad["error"]
    assert len(good["states"]) == 2
    assert "line 1" in str(error)


def test_skirmish_says_when_it_cannot_read_the_file(tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("skirmish", str(tmp_path / "missing"))


def test_arena_gives_one_score_for_one_seed():
    arguments = "--a veteran --b recruit --games 6 --seed 3 --towers 1 --doctrine rush --json"
    score = json.loads(arena(arguments))
    assert score == json.loads(arena(arguments))
    assert score["a_wins"] + score["b_wins"] == score["attacker_wins"] + score["defender_wins"] == 6


def test_arena_plays_under_a_ruleset_file(tmp_path):
    (tmp_path / "short.toml").write_text("[battle]\nturn_limit = 4\n")
    report = arena(f"--a veteran --b chickens --games 2 --commanders 2 --ruleset {tmp_path / 'short.toml'}")
    assert "reached the turn limit 2 of 2" in " ".join(report.split())


@pytest.mark.parametrize(
    "mistake", ["--games 0", "--games x", "--commanders 5", "--towers -1", "--a-tier 4", "--b general", "--ruleset /no"]
)
def test_arena_refuses_a_mistake(mistake):
    with pytest.raises(CommandError):
        arena(f"--a veteran --b veteran --games 1 {mistake}")
