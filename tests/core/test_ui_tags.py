from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django import forms
from django.template import Context, Template
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.html import strip_tags

from core.actions.refusals import Refusal
from core.ruleset.modifiers import Effect, Modifier, explain
from core.ruleset.values import Text

pytestmark = [pytest.mark.standalone, pytest.mark.urls("tests.core.kit_site")]

MARKUP = '"><script>alert(1)</script>'
THING = SimpleNamespace(
    pk=7,
    name=MARKUP,
    username=MARKUP,
    tag=MARKUP,
    colour=MARKUP,
    emblem=3,
    icon_url="",
    biome="ice",
    look=33,
    is_moon=False,
)


def render(source, **context):
    return Template("{% load art ui %}" + source).render(Context(context))


def words(source, **context):
    return " ".join(strip_tags(render(source, **context).replace("</d", " </d")).split())


@pytest.mark.parametrize(
    "source",
    [
        "{% clan_link thing %}",
        "{% clan_link thing short=True %}",
        "{% player_link thing thing %}",
        "{% planet_link thing %}",
        "{% emblem thing labelled=True %}",
        "{% button thing.name thing.name confirm=thing.name value=thing.name %}",
        "{% bar 1 2 thing.colour thing.name %}",
        "{{ thing.name|text }}",
    ],
)
def test_markup_in_a_name_stays_text(source):
    html = render(source, thing=THING)
    assert "&quot;&gt;&lt;script&gt;" in html
    assert "<script" not in html


def test_links_lead_to_their_pages_and_name_what_is_missing():
    assert 'href="/clans/7/"' in render("{% clan_link thing %}", thing=THING)
    assert 'src="/art/planet/ice/1/64.webp"' in render("{% planet_link thing %}", thing=THING)
    assert words("{% clan_link None %} {% player_link None none='Locals' %}") == "Neutral Locals"


def test_an_uploaded_icon_replaces_the_emblem():
    clan = SimpleNamespace(name="Ash", icon_url="/icons/ash.png")
    assert 'src="/icons/ash.png"' in render("{% emblem clan %}", clan=clan)


def test_amounts_are_grouped_signed_and_named():
    assert words("{% credits 12400 %}") == "12,400 credits"
    assert words("{% ships -1 %}") == "−1 ship"
    assert words("{% influence 5 signed=True %}") == "+5 influence"
    assert words("{% credits None %}") == "–"


def test_numbers_and_ruleset_texts_follow_the_language_but_geometry_does_not():
    with translation.override("de"):
        assert words("{{ 12400|number }} {{ name|text }}", name=Text(en="Mine", de="Bergwerk")) == "12.400 Bergwerk"
        assert 'width="33.3%"' in render("{% bar 1 3 %}")


def test_a_refused_button_is_disabled_and_says_why():
    source = '{% button "Bomb" refusal ships=4 %}'
    refusal = Refusal("too_few_ships", "You have %(ships)s.", ships=3)
    assert " disabled" in render(source, refusal=refusal)
    assert words(source, refusal=refusal) == "Bomb 4 ships You have 3."
    assert " disabled" not in render(source, refusal=None)


def test_a_breakdown_lists_each_source():
    effects = [
        Effect(Text(en="Drills"), Modifier(quantity="mine_income", add=-5)),
        Effect(Text(en="Smelters"), Modifier(quantity="mine_income", factor=1.5)),
    ]
    shown = words("{% breakdown value %}", value=explain(35, effects, "mine_income"))
    assert shown == "45 Base value 35 Drills −5 Smelters ×1.5 Total 45"
    assert words("{% breakdown value %}", value=explain(35, [], "mine_income")) == "35"


def test_a_time_names_its_zone_for_readers_without_scripts():
    assert words("{% countdown moment %}", moment=datetime(2030, 1, 2, 15, 4, tzinfo=UTC)) == "3:04 p.m. UTC"


def test_a_field_is_tied_to_its_label_help_and_error():
    class Order(forms.Form):
        quantity = forms.IntegerField(help_text=MARKUP)

    html = render("{{ form }}", form=Order({"quantity": "many"}))
    assert '<label for="id_quantity">Quantity</label>' in html
    assert 'aria-describedby="id_quantity_helptext id_quantity_error"' in html
    assert 'id="id_quantity_helptext"' in html
    assert 'id="id_quantity_error"' in html
    assert "<script" not in html


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "413", "500"])
def test_error_pages_need_neither_a_request_nor_the_database(name):
    assert f">{name[:3]}<" in render_to_string(f"{name}.html")
