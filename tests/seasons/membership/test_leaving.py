from datetime import timedelta

import pytest

from battles.services.closing import call_off_battle
from campaign.models import Fleet, Influence, LedgerEntry, ScheduledAttack
from campaign.services.attacks import schedule_attack
from campaign.services.research import pay_into_treasury, queue_research
from campaign.services.ships import send_ships
from campaign.services.treaties import offer_treaty
from clans.selectors.treaties import visible_treaties
from clans.services.roles import appoint_officer
from core.actions.jobs import run_due_jobs
from market.services.orders import place_order
from seasons.creation import create_season
from seasons.lifecycle import end_season, pause_season, start_season
from seasons.membership.services import found_clan, join_clan, kick_member, leave_clan, remove_from_clan
from seasons.turns import run_turn_now
from tests.battles.support import duel, finish, problems
from tests.campaign.helpers import refused, skip_to_turn
from tests.clans.support import open_treaties, roles, sign
from tests.support.world import START, fresh, line_galaxy, make_player, under_gate


def test_only_a_clan_of_fewer_than_three_can_be_left_during_a_season(world):
    eve = make_player("eve", world.red)
    with refused("clan_too_big_to_leave"):
        leave_clan(player=eve)
    leave_clan(player=world.di)
    assert (fresh(world.di).clan, fresh(world.di).role) == (None, "")
    with refused("no_clan"):
        leave_clan(player=world.di)


def test_a_kicked_player_loses_orders_attacks_and_fleets_and_keeps_their_influence(world):
    eve = make_player("eve", world.red)
    alpha, bravo = world.give_influence(world.bob, "Alpha", 201), world.planet("Bravo")
    place_order(player=world.bob, planet=alpha, side="sell", quantity=150, price=40)
    place_order(player=world.bob, planet=bravo, side="buy", quantity=10, price=10)
    send_ships(player=world.bob, planet=bravo, ships=1)
    schedule_attack(player=world.bob, planet=bravo, ships=2, at=START + timedelta(minutes=5))
    kick_member(player=world.ada, member=world.bob)
    assert [world.influence(player, "Alpha").points for player in (world.ada, eve, world.bob)] == [0, 0, 201]
    assert (world.wallet(world.bob).credits, world.wallet(world.bob).ships) == (1000, 2)
    assert (Fleet.objects.count(), ScheduledAttack.objects.get().status) == (0, "cancelled")
    assert (fresh(alpha).clan, fresh(alpha).owner) == (None, None)
    assert problems(world) == []


def test_a_leaver_waits_ten_turns(world):
    leave_clan(player=world.bob)
    skip_to_turn(9)
    with refused("must_wait") as caught:
        join_clan(player=world.bob, clan=world.blue)
    assert "1 more turn." in str(caught.value)
    with refused("must_wait"):
        found_clan(player=world.bob, name="New", tag="NEW")
    skip_to_turn(10)
    assert join_clan(player=world.bob, clan=world.blue) == fresh(world.bob).clan


def test_the_wait_ends_with_its_season(world):
    leave_clan(player=world.bob)
    old = end_season()
    create_season(galaxy=line_galaxy(), rules=old.rules, timetable=old.timetable, seed=2)
    start_season()
    assert join_clan(player=world.bob, clan=world.blue) == fresh(world.bob).clan


def test_who_may_kick_whom(world):
    eve = make_player("eve", world.red)
    with refused("not_an_officer"):
        kick_member(player=world.bob, member=eve)
    officer = appoint_officer(player=world.ada, member=world.bob)
    for code, member in [
        ("cannot_kick_founder", world.ada),
        ("cannot_kick_yourself", officer),
        ("not_in_clan", world.di),
    ]:
        with refused(code):
            kick_member(player=officer, member=member)
    kick_member(player=officer, member=eve)
    kick_member(player=world.ada, member=officer)
    with refused("no_clan"):
        offer_treaty(player=officer, clan=world.blue, kind="war")


def test_the_longest_serving_officer_succeeds_and_else_the_longest_serving_member(make_world, time):
    world = make_world(start=False)
    late, early, plain = (make_player(name) for name in ("late", "early", "plain"))
    for player in (early, late, plain):
        time.advance(days=1)
        join_clan(player=player, clan=world.red)
    for player in (late, early):
        appoint_officer(player=world.ada, member=player)
    for leaver, heir in [(world.ada, early), (early, late), (late, world.bob)]:
        leave_clan(player=leaver)
        assert roles(heir, plain) == ["founder", "member"]


def test_an_empty_clan_dissolves(world, time):
    planet = world.give_influence(world.ada, "Alpha")
    sign(world, "alliance")
    secret = offer_treaty(player=world.cy, clan=world.red, kind="research")
    for player in (world.ada, world.bob):
        pay_into_treasury(player=player, credits=700)
    queue_research(player=world.ada, project=next(iter(world.rules.research.projects)))
    leave_clan(player=world.ada)
    leave_clan(player=world.bob)
    time.advance(minutes=5)
    run_due_jobs()
    assert fresh(world.red).dissolved_at == START
    assert (fresh(planet).clan, open_treaties()) == (None, [])
    assert secret not in visible_treaties(None)
    assert [world.wallet(player).credits for player in (world.ada, world.bob)] == [300 + 200] * 2
    assert problems(world) == []
    with refused("clan_dissolved"):
        join_clan(player=world.merc, clan=world.red)
    with refused("clan_dissolved"):
        offer_treaty(player=world.cy, clan=world.red, kind="war")
    with refused("name_taken"):
        found_clan(player=world.merc, name="Red", tag="RED")


@pytest.mark.parametrize("ending", ["attacker", "defender", "called off", "season ends"])
@pytest.mark.parametrize("rejoin", [False, True])
def test_both_clans_dissolve_in_mid_battle(make_world, ending, rejoin):
    world = make_world(rules={"clans": {"rejoin_wait_turns": 0}})
    battle = duel(world)
    for player in (world.di, world.cy, world.bob, world.ada):
        leave_clan(player=player)
        assert problems(world) == []
    assert world.planet("Alpha").clan == world.blue
    if rejoin:
        join_clan(player=world.ada, clan=found_clan(player=world.cy, name="New", tag="NEW"))
    if ending == "called off":
        call_off_battle(battle=battle)
    elif ending == "season ends":
        end_season()
    else:
        finish(battle, ending)
    assert world.planet("Alpha").clan != world.blue
    assert problems(world) == []
    if ending != "season ends":
        join_clan(player=world.bob, clan=found_clan(player=world.di if rejoin else world.ada, name="Last", tag="LAST"))
        assert problems(world) == []
        run_turn_now()
        assert problems(world) == []


def test_a_planet_in_battle_passes_to_a_member_who_stays(world):
    battle = duel(world)
    leave_clan(player=world.cy)
    assert world.planet("Alpha").owner == world.di
    finish(battle, "defender")
    assert world.planet("Alpha").clan == world.blue
    assert problems(world) == []


@pytest.mark.parametrize("ended", [False, True])
def test_between_seasons_anyone_moves_at_once_and_holdings_stay(make_world, ended):
    world = make_world(start=ended)
    eve = make_player("eve", world.red)
    if ended:
        world.give_influence(world.ada, "Alpha")
        world.give_influence(world.merc, "Bravo")
        sign(world, "alliance")
        end_season()

    def holdings():
        return (
            list(Influence.objects.values()),
            LedgerEntry.objects.count(),
            world.planet("Alpha").owner,
            open_treaties(),
        )

    before = holdings()
    for player in (world.ada, world.bob, eve):
        leave_clan(player=player)
    for player in (world.ada, world.merc):
        join_clan(player=player, clan=world.blue)
    assert fresh(world.red).dissolved_at
    assert holdings() == before
    assert problems(world) == []


def test_removal_ignores_the_clans_size_and_a_pause(world):
    make_player("eve", world.red)
    world.give_influence(world.ada, "Alpha")
    pause_season()
    for player in (world.ada, world.merc):
        under_gate(lambda season, player=player: remove_from_clan(player))
    assert roles(world.ada, world.bob) == ["", "founder"]
    assert problems(world) == []


def test_open_sockets_are_told_to_check_again(world, monkeypatch, django_capture_on_commit_callbacks):
    pushes = []
    monkeypatch.setattr("core.events.writing.push", lambda group, message: pushes.append((group, message["type"])))
    with django_capture_on_commit_callbacks(execute=True):
        kick_member(player=world.ada, member=world.bob)
    assert pushes[0] == (f"events.player.{world.bob.pk}", "recheck")
