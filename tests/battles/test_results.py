import pytest

from battles.audit import audit_battles
from battles.models import Battle, MoveLog, Seat
from battles.rules import rewards
from battles.selectors.reports import influence_lines
from battles.services import results
from battles.services.closing import call_off_battle
from battles.services.results import apply_result
from campaign import ledger
from campaign.models import Asset, ControlChange, Devotion, Fleet, Planet, Reason, Structure
from campaign.services.attacks import schedule_attack
from campaign.services.ships import send_ships
from clans.models import Player, Treaty
from core.actions.jobs import run_due_jobs
from core.actions.refusals import Refusal
from core.models import Job
from core.ruleset import standard
from market.services.orders import place_order
from seasons.membership.services import join_clan, kick_member
from seasons.turns import run_turn_now
from tests.battles.support import decide, duel, enter, finish, invade, problems, seat
from tests.support.world import fresh, make_clan, make_player, under_gate


def lines(battle, player):
    return {line.code: line.amount for line in influence_lines(battle, seat(battle, player))}


def on_site(state, structure):
    return next(each for each in state.structures() if each.setup.id == structure.site)


def test_the_arithmetic_gives_the_rulebooks_examples():
    rules = standard().influence
    assert (rewards.winners_xp(rules, 0.5, 1), rewards.winners_xp(rules, 0.5, 2)) == (170, 140)
    assert rewards.expectation([1700, 2100], [1500]) == pytest.approx(10 / 11)
    assert rewards.winners_xp(rules, 1 / 11, 1) == 231
    assert rewards.gain(rules, xp=170, technologies=2, lead=200, ships=1).total == 170 + 6 - 11 + 30
    assert rewards.gain(rules, xp=170, technologies=2, lead=6000, ships=1).total == 30


def test_an_invader_wins_influence_xp_and_the_planet(world):
    battle = finish(duel(world))

    assert world.influence(world.ada, "Alpha").points == 170 + 90
    assert [fresh(player).xp for player in (world.ada, world.cy)] == [170, 42]
    assert (world.planet("Alpha").owner, world.planet("Alpha").battle_id) == (world.ada, None)
    assert ControlChange.objects.filter(planet=battle.planet).latest("pk").cause == "battle"
    assert world.influence(world.ada, "Bravo").shadow == 65
    assert not Fleet.objects.exists()
    assert problems(world) == []


def test_the_leaders_malus_and_technologies_are_those_at_the_start(world):
    world.give_influence(world.cy, "Alpha", 600)
    lab = world.place("tech_b3", "Alpha")
    battle = invade(world, world.ada, others=[world.cy])
    lab.delete()
    world.give_influence(world.cy, "Alpha", 6000)

    battle = finish(battle, "defender")

    assert lines(battle, world.cy) == {"xp": 170, "technology": 3, "malus": -100}
    assert world.influence(world.cy, "Alpha").points == 6600 + 73


def test_a_loser_pays_for_each_ship_and_sell_orders_shrink(world):
    world.give_influence(world.ada, "Alpha", 40)
    order = place_order(player=world.ada, planet=world.planet("Alpha"), side="sell", quantity=35, price=40)

    battle = finish(duel(world), "defender")

    assert (lines(battle, world.ada), fresh(order).remaining) == ({"loss": -30}, 10)
    assert problems(world) == []


def test_a_loss_stops_at_zero_and_militia_battles_are_unrated(world):
    world.give_influence(world.ada, "Alpha", 7)
    Player.objects.update(is_ai=True)

    finish(invade(world, world.ada), "defender")

    assert (world.influence(world.ada, "Alpha").points, fresh(world.ada).xp, fresh(world.ada).rating) == (0, 12, 1500)


@pytest.mark.parametrize(("kind", "gift"), [("ceasefire", 56), ("alliance", 85)])
def test_a_partner_gives_the_owner_a_share_by_the_treaty_at_the_start(world, kind, gift):
    friend = make_player("friend", make_clan("Green"))
    world.give_influence(world.cy, "Alpha", 100)
    world.treaty(friend.clan, world.blue, kind)
    enter(friend, mercenary=True)
    battle = invade(world, world.ada)
    Treaty.objects.update(status="ended")

    battle = finish(battle, "defender")

    assert lines(battle, friend) == {"xp": 170, "gift": -gift}
    assert [world.influence(player, "Alpha").points for player in (friend, world.cy)] == [170 - gift, 100 + gift]
    assert problems(world) == []


def test_ratings_move_for_ai_players_and_people_in_person_only(world):
    Player.objects.filter(pk=world.cy.pk).update(is_ai=True)
    world.give_influence(world.cy, "Alpha", 100)
    battle = invade(world, world.ada, others=[world.bob, world.cy, world.di])
    Seat.objects.filter(player=world.ada).update(gave_orders=True)

    finish(battle)

    assert [fresh(player).rating for player in (world.ada, world.bob, world.cy, world.di)] == [1516, 1500, 1484, 1500]
    assert fresh(world.bob).xp == 140


def test_ships_are_gained_only_without_ships_in_orbit_and_absent_fleets_stay(world):
    world.give_influence(world.cy, "Alpha", 100)
    world.place("ship_factory", "Alpha")
    world.give(world.cy, ships=-3)
    send_ships(player=world.bob, planet=world.planet("Alpha"), ships=2)

    finish(invade(world, world.ada, ships=1, others=[world.cy, world.di]), "defender")

    assert [world.wallet(player).ships for player in (world.ada, world.bob, world.cy, world.di)] == [2, 1, 2, 3]
    assert [(fleet.player, fleet.ships) for fleet in Fleet.objects.all()] == [(world.bob, 2)]


def test_an_invasion_destroys_the_defences_whoever_wins(world):
    world.give_influence(world.cy, "Alpha", 100)
    world.place("defences", "Alpha")
    finish(invade(world, world.ada), "defender")
    assert not Structure.objects.filter(kind="defences").exists()


def test_an_insurgency_leaves_the_defences_standing(world):
    world.give_influence(world.cy, "Alpha", 100)
    world.place("defences", "Alpha")
    for name in ("Bravo", "Cobalt", "Delta", "Echo", "Foxtrot"):
        world.place("defences", name, level=2)
    enter(world.ada, world.cy, mercenary=True)
    run_turn_now()

    battle = finish(Battle.objects.get(), "defender")

    assert (battle.name, battle.kind) == ("Alpha", "insurgency")
    assert battle.planet.structures.filter(kind="defences").exists()


def test_damage_destruction_capture_and_tower_experience_carry_over(world):
    world.give_influence(world.cy, "Alpha", 1000)
    mine, factory = world.place("mine", "Alpha", level=3), world.place("ship_factory", "Alpha")
    gate, tower = world.place("jump_gate", "Alpha"), world.place("tower_railgun", "Alpha", experience=5)
    untouched = world.place("fleet_command", "Alpha", health_percent=33)

    def arrange(state):
        on_site(state, mine).health, on_site(state, mine).destroyed_by = 0, 0
        on_site(state, gate).health = 175
        taken = on_site(state, factory)
        taken.health, taken.captor, taken.holder = 120, 0, world.red.pk
        state.towers[0].damage_dealt = 70

    finish(invade(world, world.ada, others=[world.cy]), "defender", arrange)

    assert [fresh(each).health_percent for each in (mine, gate, factory, untouched)] == [0, 50, 40, 33]
    assert (fresh(mine).level, fresh(factory).captor, fresh(factory).upgrades_allowed) == (2, world.ada, False)
    assert (fresh(tower).experience, Devotion.objects.get(clan=world.blue).experience) == (75, 70)


@pytest.mark.parametrize(("winner", "xp", "infested"), [("attacker", 100, False), ("defender", 25, True)])
def test_only_a_win_clears_the_chickens(world, winner, xp, infested):
    Planet.objects.filter(name="Alpha").update(chickens=True)
    battle = finish(invade(world, world.ada), winner)
    assert (battle.setup.chickens, fresh(world.ada).xp, world.planet("Alpha").chickens) == (True, xp, infested)


def test_the_result_applies_though_the_planet_turned_friendly(world):
    battle = duel(world)
    world.treaty(world.red, world.blue, "ceasefire")
    run_turn_now()

    finish(battle)

    assert (world.influence(world.ada, "Alpha").points, world.wallet(world.ada).ships) == (260, 0)
    assert problems(world) == []


def test_whoever_changed_clan_in_the_battle_earns_xp_but_no_influence_or_capture(world):
    world.give_influence(world.cy, "Alpha", 100)
    mine = world.place("mine", "Alpha")
    battle = invade(world, world.bob, others=[world.cy, world.di, world.merc])
    kick_member(player=world.ada, member=world.bob)
    join_clan(player=world.merc, clan=world.blue)

    def arrange(state):
        on_site(state, mine).health, on_site(state, mine).captor = 75, 0

    battle = finish(battle, arrange=arrange)

    for player in (world.bob, world.merc):
        assert (fresh(player).xp, world.influence(player, "Alpha").points) == (140, 0)
        assert lines(battle, player) == {"forfeit": 0}
    assert (fresh(mine).captor, fresh(mine).health_percent) == (None, 50)
    assert problems(world) == []


def test_a_launch_waits_for_the_battle_to_end(world):
    battle = duel(world)
    attack = schedule_attack(player=world.bob, planet=battle.planet, ships=2, at=world.season.next_turn_at)
    assert attack.status == "scheduled"

    finish(battle, "defender")

    assert (fresh(attack).status, Fleet.objects.get().player) == ("launched", world.bob)


def test_a_result_applied_again_changes_nothing(world):
    battle = finish(duel(world))
    apply_result(battle_id=battle.pk)
    run_due_jobs()
    assert (fresh(world.ada).xp, world.influence(world.ada, "Alpha").points) == (170, 260)


def test_a_worker_that_dies_halfway_through_a_result_leaves_nothing_and_the_job_finishes_it(world, monkeypatch):
    battle = duel(world)
    decide(battle, "attacker")

    def die(*args):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(results, "check_control", die)
        run_due_jobs()
    assert (fresh(battle).status, fresh(world.ada).xp, Fleet.objects.count()) == ("running", 0, 1)

    run_due_jobs()
    assert (fresh(battle).status, fresh(world.ada).xp) == ("finished", 170)
    assert problems(world) == []


def test_a_battle_called_off_changes_nothing_and_is_fought_next_turn(world):
    world.give_influence(world.cy, "Alpha", 100)
    world.place("defences", "Alpha")
    battle = invade(world, world.ada, others=[world.cy])
    decide(battle, "attacker")

    call_off_battle(battle=battle)
    run_due_jobs()

    assert (fresh(battle).status, fresh(world.ada).xp, Fleet.objects.get().ships) == ("called_off", 0, 3)
    assert Structure.objects.filter(kind="defences").exists()
    assert problems(world) == []
    with pytest.raises(Refusal, match="over"):
        call_off_battle(battle=battle)
    run_turn_now()
    assert Battle.objects.get(status="running").planet == battle.planet


def pay_again(world, battle):
    source, target = ledger.battle(battle.pk), ledger.purse(world.ada.pk)
    details = {"reason": Reason.VICTORY, "planet_id": battle.planet_id}
    under_gate(lambda season: ledger.transfer(Asset.INFLUENCE, 5, source=source, target=target, **details))


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (pay_again, "but its seats earned"),
        (lambda world, battle: Planet.objects.update(battle_id=battle.pk), "is marked with battle"),
        (lambda world, battle: Seat.objects.update(engaged=True), "disagrees"),
        (lambda world, battle: MoveLog.objects.all().delete(), "ends on another board"),
        (lambda world, battle: Battle.objects.update(status="running", winner=""), "no job will ever"),
    ],
)
def test_the_audit_names_damage(world, damage, complaint):
    battle = duel(world)
    run_due_jobs()
    assert not Job.objects.filter(kind="battle").exists()

    damage(world, battle)

    assert complaint in " ".join(audit_battles(world.season, replays=True))
