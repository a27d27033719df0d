import json

import pytest
from pydantic import ValidationError

from core.models import StoredRuleset
from core.ruleset import Ruleset, merged, standard


def projects(**requirements):
    sample = next(iter(standard().research.projects.values())).model_dump(mode="json")
    return {"research": {"projects": {key: sample | changes for key, changes in requirements.items()}}}


def test_the_canon_is_the_default():
    rules = standard()
    assert (rules.market.locals_buy, rules.market.locals_sell) == (8, 45)
    assert (rules.clans.max_experienced, rules.clans.may_leave_below, rules.ships.hangar) == (8, 3, 3)
    assert len(rules.research.projects) >= 15


def test_changes_are_laid_over_the_standard_and_leave_it_alone():
    rules = merged({"market": {"locals_sell": 60}})
    assert (rules.market.locals_buy, rules.market.locals_sell) == (8, 60)
    assert standard().market.locals_sell == 45


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"market": {"locals_buy": 45}}, "`locals_buy` must be below `locals_sell`"),
        ({"market": {"locals_bye": 9}}, "Extra inputs"),
        ({"ships": {"hangar": True}}, "valid integer"),
        ({"players": {"rank_xp": [5, 5], "perk_slots": [1, 1, 1]}}, "`rank_xp` must rise"),
        ({"players": {"perk_slots": [1]}}, "one for each rank"),
        (projects(a={"requires": ["b"]}), "project `a` requires `b`, which is not a project"),
        (projects(a={"requires": ["b"]}, b={"requires": ["a"]}), "the prerequisites are circular"),
        (projects(a={"requires_structure": "castle"}), "`castle`, which is not a structure"),
        (
            projects(a={"modifiers": [{"quantity": "unit_damage", "targets": ["z9"], "add": 1}]}),
            "modifies `z9`, which is no structure, unit or tower",
        ),
    ],
)
def test_parts_that_do_not_fit_are_refused_with_the_cause(changes, cause):
    with pytest.raises(ValidationError, match=cause):
        merged(changes)


def test_a_stored_ruleset_reads_back_whole_and_in_order(db):
    stored = StoredRuleset.keep(standard())
    assert StoredRuleset.keep(merged({})) == stored
    again = Ruleset.model_validate(json.loads(StoredRuleset.objects.get(pk=stored.pk).document))
    assert again.model_dump_json() == standard().model_dump_json()
    assert list(again.structure_types) == list(standard().structure_types)
