"""The docs lead where they say."""

import re

import pytest

from tests.support.site import ROOT

pytestmark = pytest.mark.standalone
PAGES = sorted(ROOT.glob("docs/*/*.md"))


def links(page):
    for target in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_heading():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in (ROOT / "README.md", *PAGES)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES) - {target for target, _ in links(ROOT / "README.md")} == set()
