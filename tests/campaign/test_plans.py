"""Joining attacks, markers, and sharing either with an ally."""

import pytest

from campaign.models import Marker, ScheduledAttack
from campaign.plans.joining import join_attack
from campaign.plans.markers import MOST_MARKERS, place_marker
from campaign.plans.sharing import share_plan
from campaign.services.attacks import cancel_attack, schedule_attack
from core.actions.refusals import Refusal
from seasons.audit import audit_site
from seasons.lifecycle import pause_season
from seasons.membership.services import kick_member
from seasons.turns import run_turn_now
from tests.support.world import NAMES, api_client, fresh, line_galaxy, make_clan, make_player


def plan_attack(world, player=None, name="Bravo", ships=1, ahead=3):
    at = world.season.upcoming_turns(ahead)[-1]
    return schedule_attack(player=player or world.ada, planet=world.planet(name), ships=ships, at=at)


def plans_of(player):
    return api_client(player).get("/api/v1/plans/").json()


def refused(service, **arguments):
    with pytest.raises(Refusal) as caught:
        service(**arguments)
    return caught.value.code


def test_joining_adds_the_whole_hangar_once(world):
    world.give_influence(world.cy, "Bravo")
    world.place("defences", "Bravo")
    attack = plan_attack(world)
    (before,) = plans_of(world.bob)["attacks"]
    assert (before["gathered"], before["joined"], before["turn"]) == (1, False, world.season.turn + 3)
    assert before["needed"] == world.rules.structure_types["defences"].level(1).defence > 1

    answer = api_client(world.bob).post(f"/api/v1/attacks/{attack.pk}/join/")
    assert (answer.status_code, answer.json()["ships"], answer.json()["at"]) == (200, 3, before["at"])
    assert plans_of(world.bob)["attacks"] == [before | {"gathered": 4, "joined": True}]
    assert refused(join_attack, player=world.bob, attack=attack) == "already_joined"
    assert audit_site() == []


def test_an_empty_hangar_joins_with_the_ships_that_it_has_at_launch(world):
    attack = plan_attack(world)
    world.give(world.bob, ships=-3)
    assert join_attack(player=world.bob, attack=attack).when_ready


def test_an_attack_can_be_joined_while_anybody_is_in_it_and_until_its_turn(world, time):
    first, eve, flo = plan_attack(world, ahead=2), make_player("eve", world.red), make_player("flo", world.red)
    join_attack(player=world.bob, attack=first, ships=1)
    cancel_attack(player=world.ada, attack=first)
    time.advance(seconds=60)
    run_turn_now()
    assert join_attack(player=eve, attack=first).status == "launched"
    time.advance(seconds=60)
    run_turn_now()
    plan_attack(world, name="Bravo", ahead=1)
    assert refused(join_attack, player=flo, attack=ScheduledAttack.objects.get(player=eve)) == "attack_over"

    alone = plan_attack(world, name="Delta")
    cancel_attack(player=world.ada, attack=alone)
    assert refused(join_attack, player=flo, attack=alone) == "attack_over"


def test_nobody_outside_the_clan_joins(world):
    attack = plan_attack(world)
    kick_member(player=world.ada, member=world.bob)
    assert {refused(join_attack, player=it, attack=attack) for it in (world.bob, world.cy, world.merc)} == {"not_found"}


def test_a_clan_has_one_marker_on_a_planet(world):
    ada, bravo = api_client(world.ada), world.planet("Bravo").pk
    first = ada.post("/api/v1/markers/", {"planet": bravo, "kind": "attack", "note": " At\ndawn "}, format="json")
    assert (first.status_code, first.json()["note"]) == (201, "At dawn")
    place_marker(player=world.cy, planet=world.planet("Bravo"), kind="defend")
    pause_season()
    ada.post("/api/v1/markers/", {"planet": bravo, "kind": "avoid"}, format="json")
    assert api_client(world.bob).get("/api/v1/markers/").json()["results"] == [
        first.json() | {"kind": "avoid", "note": ""}
    ]
    assert ada.delete(f"/api/v1/markers/{first.json()['id']}/").status_code == 204
    assert [marker.clan for marker in Marker.objects.all()] == [world.blue]


def test_markers_have_limits(make_world):
    world = make_world(galaxy=line_galaxy([*(f"P{number}" for number in range(MOST_MARKERS)), NAMES[-1]]))
    *planets, last = world.season.planets.order_by("number")
    assert refused(place_marker, player=world.ada, planet=last, kind="rush") == "unknown_kind"
    assert refused(place_marker, player=world.ada, planet=last, kind="build", note="x" * 201) == "text_too_long"
    Marker.objects.bulk_create(Marker(season=world.season, clan=world.red, planet=it, kind="build") for it in planets)
    assert refused(place_marker, player=world.ada, planet=last, kind="build") == "too_many_markers"
    assert place_marker(player=world.ada, planet=planets[0], kind="avoid").kind == "avoid"


def test_an_ally_sees_what_is_shared_and_only_while_the_alliance_lasts(world):
    green, nothing = make_clan("Green"), {"attacks": [], "markers": []}
    eve, attack = make_player("eve", green), plan_attack(world)
    marker = place_marker(player=world.ada, planet=world.planet("Echo"), kind="avoid", note="Theirs")
    place_marker(player=world.ada, planet=world.planet("Delta"), kind="attack")
    plan_attack(world, name="Bravo", ahead=4)
    world.treaty(world.red, green, "ceasefire")
    assert refused(share_plan, player=world.ada, plan=marker, ally=green) == "not_an_ally"
    alliance = world.treaty(world.red, world.blue, "alliance")
    world.treaty(world.blue, green, "alliance")
    assert refused(share_plan, player=world.ada, plan=marker, ally=world.red) == "not_an_ally"
    assert plans_of(world.di) == nothing

    for plan in (attack, marker, marker):
        share_plan(player=world.ada, plan=plan, ally=world.blue)
    seen = plans_of(world.di)
    assert [(it["id"], it["clan"], it["shared_with"]) for it in seen["attacks"]] == [(attack.pk, world.red.pk, [])]
    assert [it["note"] for it in seen["markers"]] == ["Theirs"]
    assert [it["shared_with"] for it in plans_of(world.bob)["markers"]] == [[], [world.blue.pk]]
    assert refused(share_plan, player=world.cy, plan=marker, ally=green) == "not_found"
    assert plans_of(eve) == nothing

    alliance.status = "ended"
    alliance.save()
    assert plans_of(world.di) == nothing
    assert refused(join_attack, player=world.di, attack=attack) == "not_found"
    world.treaty(world.red, world.blue, "alliance")
    assert plans_of(world.di) == nothing


def test_a_shared_attack_stays_whole_as_members_come_and_go(world):
    world.treaty(world.red, world.blue, "alliance")
    attack = plan_attack(world)
    share_plan(player=world.ada, plan=attack, ally=world.blue)
    bobs = join_attack(player=world.bob, attack=attack)
    assert plans_of(world.di)["attacks"][0]["gathered"] == 4
    cancel_attack(player=world.ada, attack=attack)
    assert plans_of(world.di)["attacks"][0]["gathered"] == 3

    own = join_attack(player=world.di, attack=bobs)
    assert (own.clan, own.at) == (world.blue, fresh(bobs).at)
    assert api_client(world.ada).delete(f"/api/v1/attacks/{bobs.pk}/allies/{world.blue.pk}/").status_code == 204
    assert [it["id"] for it in plans_of(world.di)["attacks"]] == [own.pk]
