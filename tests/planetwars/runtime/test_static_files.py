"""Static files are kept for good under a hash of them all."""

import gzip
import re
import shutil

import pytest
from django.templatetags.static import static

from core.web import assets, modules
from tests.support.browser import requests_made
from tests.support.world import World

pytestmark = pytest.mark.standalone


@pytest.mark.parametrize("name", ["js/site.js", "admin/css/base.css", *assets.MADE])
def test_only_this_releases_address_is_kept_for_good(client, name):
    hashed = client.get(static(name), headers={"accept-encoding": "gzip"})
    assert hashed["Cache-Control"] == "max-age=31536000, public, immutable"
    for address in (f"/static/{name}", f"/static/v-0123456789ab/{name}"):
        other = client.get(address)
        assert (other["Cache-Control"], other.getvalue()) == ("no-cache", gzip.decompress(hashed.content))


@pytest.mark.parametrize("name", ["js/none.js", "../manage.py", "js/"])
def test_what_is_no_static_file_is_not_found_or_kept(client, db, name):
    answer = client.get(f"/static/{assets.version()}/{name}")
    assert answer.status_code == 404 and "immutable" not in answer.get("Cache-Control", "")


def test_the_hash_follows_the_contents_and_not_the_folder(settings, tmp_path):
    release = assets.version()
    settings.STATICFILES_DIRS = [shutil.copytree(settings.STATICFILES_DIRS[0], tmp_path / "static")]
    assert assets.version.__wrapped__() == release
    (tmp_path / "static/art/stars.svg").write_text("<svg/>")
    assert assets.version.__wrapped__() != release


def test_in_development_nothing_is_kept(settings):
    settings.DEBUG = True
    assert static("js/site.js") == "/static/js/site.js"


def test_the_catalogue_is_in_the_language_that_its_address_names(client):
    assert b"Niederlage" in client.get(static("catalogue-de.js"), headers={"accept-language": "en"}).content


def test_modules_run_once_each_after_their_imports():
    files = {
        "js/a.js": 'import { b } from "./in/b.js";\nimport { c } from "./c.js";\n',
        "js/in/b.js": 'import { c } from "../c.js";\nexport const b = c;\n',
        "js/c.js": "export class c {}\n",
    }
    assert modules.in_order(["js/a.js", "js/c.js"], files.get) == ["js/c.js", "js/in/b.js", "js/a.js"]


def test_a_phone_asks_for_few_files_on_its_first_visit_and_for_none_on_its_second(new_page):
    first = new_page(World().ada, width=390, height=844, locale="de")

    def visit(page):
        page.goto("/", wait_until="networkidle")
        page.wait_for_selector("#map[data-complete]")
        return [re.sub(r"http://[^/]+|v-\w+/|\?.*", "", address) for address in requests_made(page)]

    asked = visit(first)
    assert len([address for address in asked if not address.startswith("/art/")]) <= 18
    assert [address for address in asked if address.startswith("/static/js/")] == []
    assert sorted(visit(first.context.new_page())) == ["/", "/api/v1/galaxy/", "/api/v1/galaxy/outlook/"]
