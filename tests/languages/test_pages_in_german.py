"""No page shows a German reader an English word."""

import gettext
import re
from pathlib import Path

import django
import pytest
from django.contrib import admin

from campaign.models import Planet
from clans.models import Clan, Player
from core.admin.operations import list_of, page_of
from organiser.roles import DESCRIPTIONS
from tests.languages.bare_words import WORD, readable
from tests.languages.catalogues import MARKUP, PLACEHOLDER, Catalogue
from tests.organiser.support import address, all_operations
from tests.site import rights
from tests.site.scene import SECRET_NOTE, SECRET_POST
from tests.support.world import page_client

pytestmark = pytest.mark.standalone

TIME_ZONE = re.compile(r"[A-Z][a-z]+/[A-Z][\w /-]+")
GERMAN = {"Accept-Language": "de"}


def words(texts):
    return {word.lower() for text in texts for word in WORD.findall(MARKUP.sub(" ", PLACEHOLDER.sub(" ", text)))}


def english_only_words(scene):
    """The words that our English has, and neither our German nor Django's nor a name in the scene."""
    pairs = Catalogue("de", "django").translated.items()
    english = [form for (_context, forms), _german in pairs for form in forms]
    german = [form for _english, forms in pairs for form in forms]
    for path in Path(django.__file__).parent.glob("**/de/LC_MESSAGES/django.mo"):
        with path.open("rb") as file:
            german += [text for source, text in gettext.GNUTranslations(file)._catalog.items() if source]
    rules = scene.season.rules.model_dump_json()
    english += re.findall(r'"en":"(.*?)"', rules)
    german += re.findall(r'"de":"(.*?)"', rules)
    names = [*Planet.objects.values_list("name", "system"), *Clan.objects.values_list("name", "tag")]
    names += [*Player.objects.values_list("username"), (scene.season.name, SECRET_POST, "Watch this", "Wars")]
    names += [(scene.webhook.host, SECRET_NOTE, scene.message.text, *DESCRIPTIONS)]
    return words(english) - words(german) - words(name for row in names for name in row)


def english_on(response, english):
    return [text for text in readable(response.text) if words([text]) & english and not TIME_ZONE.fullmatch(text)]


def test_no_page_has_an_english_word(scene, browsers):
    english, found, pages = english_only_words(scene), {}, 0
    for row in rights.table(scene):
        if row.method == "GET" and not row.is_api:
            for role in sorted(row.who & {"visitor", "founder"}) or sorted(row.who)[:1]:
                with browsers.trying_as(role) as client:
                    response = client.get(row.path, query_params=row.query, headers=GERMAN)
                if response.get("Content-Type", "").startswith("text/html") and response.content:
                    pages += 1
                    found |= dict.fromkeys(english_on(response, english), row.path)
    assert pages > 40
    assert found == {}
    assert english_on(page_client(scene.ada).get("/"), english)


def test_no_page_of_the_admin_has_an_english_word(scene):
    english, client = english_only_words(scene), page_client(scene.people["admin"])
    paths = ["/admin/", "/admin/status/", "/admin/lookalikes/"]
    for model in admin.site._registry:
        paths += [list_of(model), *map(page_of, model.objects.order_by("pk")[:1])]
    for owner, operation in all_operations():
        subject = owner.model.objects.first()
        if subject or operation.on_list:
            paths.append(address(operation.key, None if operation.on_list else subject))
    found = {text: path for path in paths for text in english_on(client.get(path, headers=GERMAN), english)}
    # Records show their stored keys, such as `ship_factory` or `winner=defender`. A label starts with a capital.
    assert {text: path for text, path in found.items() if text[0].isupper() and not {"_", "="} & set(text)} == {}
