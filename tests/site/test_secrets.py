"""What a clan does in private changes nothing that anybody else can fetch, and rights end with membership."""

import re

import pytest
from django.urls import reverse

from battles.models import Battle
from campaign.plans.joining import join_attack
from campaign.plans.markers import place_marker
from campaign.plans.sharing import share_plan
from campaign.services.attacks import schedule_attack
from campaign.services.research import pay_into_treasury
from campaign.services.treaties import offer_treaty
from clans.messaging.services import send_message
from clans.services.board import pin_post, write_post
from core.models import Season
from seasons.membership.services import kick_member
from tests.site import rights
from tests.site.browsers import was_let_in
from tests.site.scene import SECRET_NOTE, SECRET_POST
from tests.support.caches import clear_caches

pytestmark = pytest.mark.standalone

TOKENS_AND_CLOCK = re.compile(rb'(csrfmiddlewaretoken" value|action_token" value|data-now)="[^"]*"|[A-Za-z0-9]{64}')
PAGES_WITH_PLANS = ("briefing", "galaxy", "planet", "attacks", "clan", "api-briefing", "api-plans", "api-markers")
SEEDS = (7_310_582_946_113_377, 8_420_693_057_224_488)


def everything_seen_by(role, rows, browsers):
    seen = {}
    with browsers.trying_as(role, keep_cache=True) as client:
        for row in rows:
            response = row.send(client)
            seen[f"{row.path} {row.query}"] = (
                response.status_code,
                response.get("ETag"),
                TOKENS_AND_CLOCK.sub(b"", response.getvalue()),
            )
    return seen


def test_an_outsider_cannot_tell_what_a_clan_does_in_private(scene, browsers):
    """Nor see a running battle's seed, or the season's."""
    Battle.objects.filter(status="running").update(seed=SEEDS[0])
    Season.objects.update(seed=SEEDS[1])
    keyed = ("healthz", "attack-calendar", "api-schema", "api-time")
    rows = [row for row in rights.table(scene) if row.method == "GET" and row.name not in keyed]
    before = everything_seen_by("outsider", rows, browsers)

    send_message(player=scene.ada, to=scene.green, text="Blue is next")
    send_message(player=scene.ada, to=scene.bob, text="Blue is next")
    pin_post(player=scene.ada, post=write_post(player=scene.ada, text="@all, @cy: #Bravo is next"))
    place_marker(player=scene.ada, planet=scene.home, kind="defend", note=SECRET_NOTE)
    join_attack(player=scene.deputy, attack=scene.attack)
    for plan in (scene.marker, scene.attack):
        share_plan(player=scene.ada, plan=plan, ally=scene.ally)
    schedule_attack(player=scene.ada, planet=scene.enemy_planet, ships=3, at=scene.later)
    pay_into_treasury(player=scene.ada, credits=777)
    offer_treaty(player=scene.ada, clan=scene.green, kind="alliance", note="Against Blue")
    clear_caches()
    inside = everything_seen_by("member", rows, browsers)  # Whatever the site caches, it now has from a member.
    assert sum(SECRET_POST.encode() in body for *_, body in inside.values()) >= 2
    assert sum(SECRET_NOTE.encode() in body for *_, body in inside.values()) >= 6

    after = everything_seen_by("outsider", rows, browsers)
    assert [path for path in before if before[path] != after[path]] == []
    for secret in (
        SECRET_POST,
        SECRET_NOTE,
        scene.calendar.secret,
        scene.token_text,
        scene.webhook.secret,
        *map(str, SEEDS),
    ):
        assert [path for path, (*_, body) in after.items() if secret.encode() in body] == []
    for seed in SEEDS:
        assert [path for path, (*_, body) in inside.items() if str(seed).encode() in body] == []


def test_a_kicked_officer_keeps_none_of_the_clans_rights(scene, browsers):
    rows = [row for row in rights.table(scene) if "officer" in row.who and row.who <= rights.ANY_CLAN]
    assert len(rows) > 30
    kick_member(player=scene.ada, member=scene.people["officer"])
    for row in rows:
        with browsers.trying_as("officer") as client:
            response = row.send(client)
        assert response.status_code < 500, row.request
        assert not was_let_in(response), row.request


def test_a_kicked_members_calendar_and_feed_fall_silent(scene, browsers):
    def private_news():
        with browsers.trying_as("member") as client:
            feed = client.get(reverse("api-events")).json()["results"]
            calendar = client.get(reverse("attack-calendar"), {"key": scene.calendar.secret})
        return calendar.status_code, any(event["kind"] == "attack_scheduled" for event in feed)

    assert private_news() == (200, True)
    kick_member(player=scene.ada, member=scene.bob)
    assert private_news() == (404, False)


def test_a_kicked_member_sees_no_more_of_the_clans_plans(scene, browsers):
    def showing_plans():
        rows = [row for row in rights.table(scene) if row.method == "GET" and row.name in PAGES_WITH_PLANS]
        seen = everything_seen_by("member", rows, browsers)
        return {path for path, (*_, body) in seen.items() if any(sign.encode() in body for sign in signs)}

    signs = (SECRET_NOTE, SECRET_POST, "gathered", "readiness")
    send_message(player=scene.ada, to=scene.green, text="Blue is next")
    send_message(player=scene.ada, to=scene.bob, text="Blue is next")
    pin_post(player=scene.ada, post=scene.post)
    assert len(showing_plans()) >= len(PAGES_WITH_PLANS)
    kick_member(player=scene.ada, member=scene.bob)
    assert showing_plans() == set()
