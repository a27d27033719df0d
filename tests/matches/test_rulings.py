from contextlib import contextmanager

import pytest
from django.contrib.admin.models import LogEntry
from django.db import transaction
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from battles.matches.services.line_ups import sign_up
from battles.matches.services.reports import report_result
from battles.matches.services.rulings import rule_on_match
from battles.services.closing import call_off_battle
from campaign.models import ControlChange, Fleet, LedgerEntry, Planet, Structure
from campaign.services.ships import send_ships
from clans.models import Player
from core import clock
from core.models import Event
from market.services.orders import place_order
from seasons.creation import create_season
from seasons.lifecycle import end_season
from seasons.turns import run_turn_now
from tests.battles.support import heard, problems
from tests.matches.support import (
    attack,
    disputed,
    duel,
    everything,
    league,
    make_referee,
    match_of,
    post,
    refused,
    reported,
    state,
    wait,
    won,
)
from tests.support.world import START, World, fresh, line_galaxy, make_clan, make_player, page_client


def rule(battle, winner, referee=None, **more):
    referee = referee or Player.objects.filter(username="referee").first() or make_referee()
    return post(referee, battle, "ruling", winner=winner, reason="The replay shows it", **more)


def changes(response, kind):
    return [(each.get("player"), each.get("amount")) for each in response.json()["changes"] if each["kind"] == kind]


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


# A winner with the sites whose structures are destroyed. None is a call-off.
RESULTS = st.none() | st.tuples(
    st.sampled_from(["attacker", "defender", "draw"]), st.sets(st.integers(0, 2)), st.booleans()
)
POINTS = st.sampled_from([0, 0, 20, 60, 100, 260, 400])


@pytest.mark.django_db
@settings(max_examples=20)
@given(
    holdings=st.lists(st.tuples(POINTS, POINTS), min_size=3, max_size=3),
    team=st.integers(1, 2),
    chickens=st.booleans(),
    ally=st.booleans(),
    wrong=st.lists(RESULTS, min_size=1, max_size=2),
    right=RESULTS,
)
def test_a_wrong_result_and_its_correction_leave_what_the_right_one_does(holdings, team, chickens, ally, wrong, right):
    def decide(result):
        winner, sites, forfeit = result or (None, (), False)
        destroyed = [structure.pk for structure in targets if structure.site in sites]
        decision = {"winner": winner, "destroyed": destroyed, "forfeit": forfeit}
        rule_on_match(player=referee, battle_id=battle.pk, reason="So it was", **decision)

    with undone(), clock.manual(START):
        world = World(league(clans={"probation_battles": 1}))
        referee, eve = make_referee(), make_player("eve", make_clan("Green"))
        world.treaty(world.blue, eve.clan, "alliance")
        for player in (world.ada, world.bob)[:team]:
            send_ships(player=player, planet=world.planet("Bravo"), ships=3)
        for name, (red, blue) in zip(("Alpha", "Bravo", "Cobalt"), holdings, strict=True):
            world.give_influence(world.cy, name, blue + (red + 100) * (name == "Bravo"))
            world.give_influence(world.ada, name, red)
        Planet.objects.filter(name="Bravo").update(chickens=chickens)
        world.place("mine", "Bravo", level=2)
        world.place("ship_factory", "Bravo")
        world.give(world.cy, ships=-3)
        world.place("defences", "Bravo")
        run_turn_now()
        assume(world.planet("Bravo").battle_id)  # Or shadow has given it to the attackers.
        for name in ("Alpha", "Cobalt"):
            world.place("defences", name)
        battle, targets = world.season.battles.get(), list(world.planet("Bravo").structures.all())
        if ally:
            sign_up(player=eve, battle=battle)
        sign_up(player=world.cy, battle=battle, member=eve if ally else None)
        with undone():
            decide(right)
            expected = everything()

        for result in (*wrong, right):
            decide(result)
            assert problems(world) == []

        assert everything() == expected


def test_a_wrong_report_that_flipped_two_planets_is_taken_back(world):
    world.give_influence(world.cy, "Bravo", 30)
    battle = reported(world)
    defences = world.place("defences", "Bravo")
    post(world.cy, battle, "confirm")
    assert [world.planet(name).clan for name in ("Alpha", "Bravo")] == [world.red] * 2
    before, rows = everything(), (LedgerEntry.objects.count(), Event.objects.count())

    preview = rule(battle, "defender", dry_run=True)
    assert (everything()["planets"], (LedgerEntry.objects.count(), Event.objects.count())) == (before["planets"], rows)
    assert changes(preview, "rating") == [(world.ada.pk, -32), (world.cy.pk, 32)]
    assert len(changes(preview, "restored")) == 1

    assert rule(battle, "defender").json()["changes"] == preview.json()["changes"]
    assert [world.planet(name).clan for name in ("Alpha", "Bravo")] == [world.blue] * 2
    assert list(Structure.objects.filter(kind="defences")) == [defences]
    assert ControlChange.objects.filter(cause="ruling").count() == 2
    assert LedgerEntry.objects.filter(reason="ruling", asset="influence").get().amount == 260
    assert "The replay shows it" in LogEntry.objects.get().change_message
    assert "The replay shows it" in page_client(world.ada).get(f"/battles/{battle.pk}/").content.decode()


def test_what_was_sold_since_is_named_and_never_paid_twice(world):
    battle = won(world)
    place_order(player=world.ada, planet=world.planet("Alpha"), side="sell", quantity=100, price=8)
    place_order(player=world.ada, planet=world.planet("Alpha"), side="sell", quantity=50, price=40)
    assert changes(rule(battle, "defender"), "influence_not_collected") == [(world.ada.pk, 100)]
    assert (world.influence(world.ada, "Alpha").points, problems(world)) == (0, [])
    assert changes(rule(battle, "attacker"), "influence_not_collected") == []
    assert world.influence(world.ada, "Alpha").points == 160


def test_later_buildings_and_battles_stand(world):
    mine = world.place("mine", "Alpha")
    battle = duel(world)
    report_result(player=make_referee(), battle=battle, winner="defender", destroyed=[mine.pk])
    Structure.objects.filter(pk=mine.pk).update(health_percent=100, level=2)
    rebuilt = world.place("defences", "Alpha")
    later = attack(world, world.bob)

    answer = rule(battle, "attacker", destroyed=[mine.pk])

    assert len(changes(answer, "altered")) == 1
    assert (fresh(mine).level, fresh(mine).working, fresh(rebuilt).working) == (2, True, True)
    assert (world.planet("Alpha").battle_id, world.planet("Alpha").clan) == (later.pk, world.blue)
    call_off_battle(battle=later)
    assert world.planet("Alpha").clan == world.red


def test_a_call_off_is_replaced_though_its_ships_have_come_home(make_league, time):
    world = make_league(ships={"orbit_turns": 1})
    battle = duel(world)
    call_off_battle(battle=battle)
    world.treaty(world.red, world.blue, "ceasefire")
    run_turn_now()
    world.give(world.ada, ships=2 - world.wallet(world.ada).ships)
    answer = rule(battle, "attacker")
    assert (changes(answer, "ships_not_collected"), world.wallet(world.ada).ships) == ([(world.ada.pk, 1)], 0)


def test_only_a_superuser_rules_on_their_own_match_and_the_news_says_so(world):
    battle = disputed(world)
    assert refused(rule(battle, "attacker", world.ada)) == (403, "not_a_referee")
    assert refused(rule(battle, "attacker", make_referee("biased", world.red))) == (403, "own_match")
    assert refused(post(make_referee(), battle, "ruling", winner=None, reason=" ")) == (400, "no_reason")
    Player.objects.filter(pk=world.bob.pk).update(is_superuser=True)
    assert rule(battle, "attacker", world.bob).json()["match"]["rulings"][0]["own_match"]
    assert heard(world.merc, "match_ruled") == ["match_ruled_on_own"]
    assert "This referee or their clan is in the match" in page_client().get(f"/battles/{battle.pk}/").content.decode()


def test_the_same_ruling_again_changes_nothing(world):
    battle = won(world)
    rule(battle, None)
    assert (rule(battle, None).json()["changes"], match_of(battle).rulings.count()) == ([], 1)
    assert (fresh(battle).status, Fleet.objects.get().ships) == ("called_off", 3)


def test_a_forfeit_is_replaced_by_a_result(world, time):
    battle = duel(world)
    post(world.ada, battle, "times", at="2030-01-08T20:00:00Z")
    wait(time, days=7)
    wait(time, days=1)
    rule(battle, "defender")
    assert (fresh(battle).walkover, fresh(world.cy).rating, world.planet("Alpha").clan) == ("", 1516, world.blue)


def test_after_the_end_only_the_record_and_the_ratings_change(world):
    battle = won(world)
    old = end_season()
    create_season(galaxy=line_galaxy(), rules=old.rules, timetable=old.timetable, seed=2)
    make_referee()
    before = everything()
    assert len(changes(rule(battle, "defender"), "record_only")) == 1
    assert (state(battle), fresh(world.ada).rating, fresh(world.cy).rating) == (("closed", "defender"), 1484, 1516)
    assert everything() | {"players": None} == before | {"players": None}
    assert fresh(world.ada).xp == 170
    assert page_client().get(f"/battles/{battle.pk}/", follow=True).status_code == 200


def test_the_form_makes_only_the_ruling_that_it_showed(world):
    battle, referee = won(world), page_client(make_referee())
    page = f"/battles/{battle.pk}/ruling/?winner=defender"
    form = {"winner": "defender", "reason": "Wrong way round", "action_page": page}
    shown = referee.get(page).context["previewed"]
    place_order(player=world.ada, planet=world.planet("Alpha"), side="sell", quantity=100, price=8)
    stale = referee.post(f"/battles/{battle.pk}/ruling/make/", form | {"previewed": shown})
    assert (stale.status_code, state(battle)) == (409, ("closed", "attacker"))
    assert "Wrong way round" in stale.content.decode()
    referee.post(f"/battles/{battle.pk}/ruling/make/", form | {"previewed": stale.context["previewed"]})
    assert state(battle) == ("closed", "defender")
