import re
import textwrap
from pathlib import Path
from typing import get_args

import pytest

from core.files.rulesets import read_ruleset
from core.ruleset import Ruleset
from core.ruleset.modifiers import Quantity

DOCS = Path(__file__).parents[2] / "docs"

pytestmark = pytest.mark.standalone


def test_the_reference_explains_all_keys_of_each_table_in_one_section():
    text = (DOCS / "organisers/ruleset-files.md").read_text(encoding="utf-8")
    sections = [set(re.findall(r"`(\w+)`", section)) for section in re.split(r"^#+ ", text, flags=re.MULTILINE)]
    schema = Ruleset.model_json_schema()
    tables = {name: set(table["properties"]) for name, table in {"Ruleset": schema, **schema["$defs"]}.items()}
    for name, keys in {**tables, "quantities": set(get_args(Quantity))}.items():
        assert not min((keys - section for section in sections), key=len), name


@pytest.mark.parametrize("page", ["organisers/ruleset-files.md", "organisers/guide.md"])
def test_the_example_rulesets_can_be_read(page):
    examples = re.findall(r"^    \[.*\n(?:    .*\n)+", (DOCS / page).read_text(encoding="utf-8"), flags=re.MULTILINE)
    assert examples
    for example in examples:
        read_ruleset(textwrap.dedent(example).encode())
