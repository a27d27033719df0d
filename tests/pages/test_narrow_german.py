"""German is the longer language, and 360 px the narrowest common phone."""

import os
from pathlib import Path

import pytest
from django.contrib.admin.models import LogEntry
from django.urls import reverse

from core.admin.addresses import list_of, page_of
from tests.organiser.support import address, superuser
from tests.pages.inspector import SIDEWAYS_PIXELS, TWO_FRAMES, Inspector
from tests.pages.scenes import Busy
from tests.pages.visits import Visit, season_pages, standing_pages

pytestmark = pytest.mark.standalone

NARROW = {"width": 360, "height": 740}

# Words that leave the control, cell or card that holds them, or the screen. Names may end in an ellipsis.
WORDS_THAT_DO_NOT_FIT = """() => {
  const holders = "button, .button, .chip, .segmented > *, th, td, .stat, .card, .panel, .nav a";
  const words = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const found = new Set();
  const above = (element) => (element ? [element, ...above(element.parentElement)] : []);
  while (words.nextNode()) {
    const parent = words.currentNode.parentElement;
    const text = words.currentNode.data.trim();
    if (!text || !parent.checkVisibility({ visibilityProperty: true })) continue;
    if (parent.closest(".skip-link, .badge")) continue;
    const styles = above(parent).map((element) => getComputedStyle(element));
    if (styles.some(({ clipPath }) => clipPath === "inset(50%)")) continue;
    if (styles.some(({ textOverflow }) => textOverflow === "ellipsis") && !parent.closest("button, .nav")) continue;
    range.selectNodeContents(words.currentNode);
    const box = range.getBoundingClientRect();
    const holder = parent.closest(holders);
    const scrolls = styles.slice(0, -3).some(({ overflowX }) => ["auto", "scroll"].includes(overflowX));
    const limits = [holder?.getBoundingClientRect(), !scrolls && { left: 0, right: innerWidth }].filter(Boolean);
    if (scrolls && holder?.matches(".panel, .card")) continue;
    const frame = !scrolls && holder?.closest("table")?.parentElement;
    if (frame) limits.push(frame.getBoundingClientRect());
    const leaves = ({ left, right }) => box.left < left - 1 || box.right > right + 1;
    if (box.width && limits.some(leaves)) found.add(text.slice(0, 40));
  }
  const tables = [...document.querySelectorAll(".book table")].map((table) => table.getBoundingClientRect());
  if (tables.length && tables[0].right > tables[1].left && tables[0].bottom > tables[1].top) found.add("the book");
  return [...found];
}"""
OPEN_EVERYTHING = "document.querySelectorAll('details.disclosure').forEach((details) => (details.open = true))"


@pytest.fixture
def inspector(new_page, console):
    console.allow("status of")
    return Inspector(new_page(**NARROW, locale="de", reduced_motion="reduce", has_touch=True), console, "german")


def misfits(inspector, visit):
    page = inspector.page
    inspector.open(visit)
    page.evaluate(OPEN_EVERYTHING)
    page.evaluate(TWO_FRAMES)
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"german-{visit.name}-360.png"), full_page=True)
    if pixels := page.evaluate(SIDEWAYS_PIXELS):
        yield f"{visit.name}: scrolls sideways by {pixels} px"
    yield from (f"{visit.name}: no room for {words}" for words in page.evaluate(WORDS_THAT_DO_NOT_FIT))


def admin_pages(scene):
    root = superuser()
    addresses = {
        "front": reverse("admin:index"),
        "player": page_of(scene.ada),
        "correction": address("correct_balance", scene.ada),
        "log": list_of(LogEntry),
    }
    return [Visit(f"admin-{name}", path, root) for name, path in addresses.items()]


@pytest.mark.timeout(600)
def test_every_page_fits_in_german(inspector):
    scene = Busy()
    visits = [*season_pages(scene), *standing_pages(scene), *admin_pages(scene)]
    faults = [fault for visit in visits for fault in misfits(inspector, visit)]
    assert not faults, "\n".join(faults)


def test_a_label_that_is_cut_off_is_found(inspector):
    body = '<main><button style="width: 3em; overflow: hidden; white-space: nowrap">Einkommen</button></main>'
    inspector.page.route("**/bad/", lambda route: route.fulfill(body=body, content_type="text/html"))
    assert list(misfits(inspector, Visit("bad", "/bad/"))) == ["bad: no room for Einkommen"]
