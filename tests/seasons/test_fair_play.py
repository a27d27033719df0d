"""Tricks that once decided a season, and what they are worth now."""

import pytest

from accounts.lookalikes import one_way_deposits, one_way_trades, thrown_battles
from accounts.services.admission import approve_player, invite
from accounts.services.closing import delete_account
from accounts.services.signup import sign_up
from battles.models import Battle
from battles.services.moves import give_orders
from battles.services.seats import set_autopilot
from campaign.models import Fleet, Victory
from campaign.selectors.influence import planets_by_clan
from campaign.selectors.wallets import treasury_credits
from campaign.services.research import pay_into_treasury
from campaign.services.ships import send_ships
from clans.models import Player
from clans.probation import probation_left
from clans.services.probation import vouch_for_player
from core.actions.jobs import run_due_jobs
from core.ruleset import merged
from market.selectors.previews import takeover
from market.services.orders import place_order
from seasons.membership.services import found_clan, join_clan, kick_member, leave_clan
from seasons.plans import plan_season
from seasons.presets import presets
from seasons.turns import run_turn_now
from tests.battles.support import duel, enter, finish, heard, invade, problems, seat
from tests.support.refusals import refusal_code
from tests.support.world import api_client, fresh, line_galaxy, make_clan, make_player, page_client


@pytest.fixture
def wary(make_world):
    return make_world(rules={"clans": {"probation_battles": 3}})


def resign(player, battle):
    give_orders(player=player, battle=battle, turn=fresh(battle).turn, orders=[{"resign": True}], end_turn=False)
    run_due_jobs()
    return fresh(battle)


def buy(world, player, name, quantity, price=45):
    return place_order(player=player, planet=world.planet(name), side="buy", quantity=quantity, price=price)


def admins_report(world):
    admin = make_player("root", is_staff=True, is_superuser=True)
    return page_client(admin).get("/admin/lookalikes/").content.decode()


def test_clans_that_stay_out_of_the_room_keep_nobody_from_a_seat(world):
    for number in range(3):
        found_clan(player=make_player(f"fresh{number}"), name=f"Shell {number}", tag=f"SH{number}")
    for clan in (world.red, world.blue):
        for number in range(6):
            make_player(f"{clan}{number}", clan)
    send_ships(player=world.cy, planet=world.give_influence(world.ada, "Echo"), ships=1)
    world.give_influence(world.cy, "Delta")
    invade(world, world.ada, "Delta", others=Player.objects.filter(clan__in=[world.red, world.blue]))
    assert [battle.seats.count() for battle in Battle.objects.all()] == [8, 8]


def test_a_clan_that_gives_no_order_is_drafted_into_nothing(world):
    world.treaty(world.red, world.blue, "alliance")
    battle = invade(world, world.ada, others=[world.cy, world.di])
    assert [each.player for each in battle.seats.all()] == [world.ada]
    finish(battle)
    run_turn_now()
    assert Battle.objects.count() == 1


def test_a_second_accounts_resignations_are_worth_next_to_nothing(world):
    enter(world.ada, mercenary=True)
    enter(world.cy, mercenary=True)
    for _ in range(10):
        run_turn_now()
        resign(world.cy, Battle.objects.get(status="running"))

    assert (fresh(world.ada).xp, fresh(world.ada).rating) == (50 + 25 + 12 + 6 + 3 + 1, 1500)
    assert planets_by_clan(world.season)[world.red.pk] <= 1
    assert (fresh(world.ada).battles_fought, fresh(world.cy).rating < 1500) == (0, True)
    assert [(row.loser, row.winner, row.battles) for row in thrown_battles(world.season)] == [(world.cy, world.ada, 10)]
    assert "Nobody keeps throwing" not in admins_report(world)
    last = Battle.objects.latest("pk")
    assert api_client().get(f"/api/v1/battles/{last.pk}/").json()["walkover"] == "thrown"
    assert "Won without a fight" in page_client().get(f"/battles/{last.pk}/").content.decode()
    assert problems(world) == []


def test_each_further_win_over_the_same_opponents_pays_half_until_ten_turns_have_passed(world):
    def win(*defenders):
        world.give(world.ada, ships=1)
        world.give_influence(world.cy, "Alpha", 1000)
        Player.objects.update(rating=1500)
        battle = invade(world, world.ada, ships=1, others=defenders)
        battle.seats.update(gave_orders=True)
        finish(battle)
        return seat(battle, world.ada).xp, seat(battle, world.ada).rating_change, seat(battle, world.cy).rating_change

    assert [win(world.cy) for _ in range(3)] == [(170, 16, -16), (85, 8, -8), (42, 4, -4)]
    assert win(world.di) == (170, 16, -16)
    assert win() == (85, 8, -8)
    for _ in range(10):
        run_turn_now()
    assert win() == (170, 16, -16)


@pytest.mark.parametrize("turns_in_person", [0, 2])
def test_a_loss_is_not_dodged_by_handing_over_and_resigning(world, turns_in_person):
    battle = duel(world, in_person=True)
    for _ in range(turns_in_person):
        for player in (world.ada, world.cy):
            give_orders(player=player, battle=battle, turn=fresh(battle).turn, orders=[], end_turn=True)
    set_autopilot(player=world.ada, battle=battle, autopilot=True)
    assert resign(world.ada, battle).winner == "defender"
    assert fresh(world.ada).rating == 1484


def test_a_battle_resigned_after_a_kill_pays_in_full(world):
    battle = duel(world, in_person=True)
    while not any(each["losses"] for each in fresh(battle).snapshot["commanders"]) if fresh(battle).snapshot else True:
        battle = fresh(battle)
        orders = [{"deploy": "b1", "lane": 0}] if battle.turn < 2 else []
        mover = (world.ada, world.cy)[battle.turn % 2]
        give_orders(player=mover, battle=battle, turn=battle.turn, orders=orders, end_turn=True)
    assert (resign(world.cy, battle).walkover, fresh(world.ada).xp, fresh(world.ada).rating) == ("", 170, 1516)


def test_a_grant_cannot_be_paid_in_on_probation_and_is_reported_after_it(wary):
    for number in range(3):
        mule = make_player(f"mule{number}")
        join_clan(player=mule, clan=wary.red)
        assert refusal_code(pay_into_treasury, player=mule, credits=1000) == "on_probation"
        Player.objects.filter(pk=mule.pk).update(battles_fought=3)
        pay_into_treasury(player=mule, credits=1000)
        delete_account(player=mule)

    rows = one_way_deposits(wary.season)
    assert [(row.clan, row.credits, row.payer.is_active) for row in rows] == [(wary.red, 1000, False)] * 3
    report = admins_report(wary)
    assert "1,000" in report and "mule" not in report


def test_a_member_who_fights_and_pays_in_is_not_reported_but_one_large_purchase_is(world):
    for name in ("Alpha", "Bravo", "Cobalt"):
        finish(invade(world, world.ada, name, ships=1))
    pay_into_treasury(player=world.ada, credits=500)
    place_order(player=world.ada, planet=world.planet("Alpha"), side="sell", quantity=22, price=44)
    buy(world, world.merc, "Alpha", 22, 44)
    delete_account(player=world.merc)
    assert one_way_deposits(world.season) == []
    assert [(pair.seller, pair.credits) for pair in one_way_trades(world.season)] == [(world.ada, 968)]


def test_on_probation_only_the_locals_trade_and_only_in_reach(wary):
    vouch_for_player(player=wary.ada)
    wary.give_influence(wary.ada, "Alpha")
    offer = place_order(player=wary.ada, planet=wary.planet("Alpha"), side="sell", quantity=10, price=44)
    for player, name, price in ((wary.bob, "Alpha", 44), (wary.bob, "Cobalt", 45), (wary.merc, "Bravo", 45)):
        terms = {"planet": wary.planet(name), "side": "buy", "quantity": 1, "price": price}
        assert refusal_code(place_order, player=player, **terms) == "on_probation"

    assert [buy(wary, wary.bob, name, 5).filled for name in ("Alpha", "Bravo")] == [5, 5]
    assert (fresh(offer).filled, wary.wallet(wary.bob).credits) == (0, 550)
    sale = {"player": wary.bob, "planet": wary.planet("Alpha"), "side": "sell", "quantity": 5}
    assert (refusal_code(place_order, **sale, price=9), place_order(**sale, price=8).filled) == ("on_probation", 5)
    assert takeover(wary.season, fresh(wary.cy), wary.planet("Alpha")).credits == 101 * 45
    for address in (f"/players/{wary.bob.pk}/", f"/clans/{wary.red.pk}/", f"/market/{wary.planet('Alpha').pk}/"):
        assert "Probation: 3 battles left" in page_client(wary.bob).get(address).content.decode()


def test_whoever_leaves_on_probation_leaves_their_influence_to_the_locals(wary):
    wary.give_influence(wary.bob, "Alpha", 400)
    run_turn_now()
    leave_clan(player=wary.bob)
    assert (wary.influence(wary.ada, "Alpha").total, wary.red.planets.count(), problems(wary)) == (0, 0, [])


def test_the_ways_out_of_probation(wary):
    def left(player, battles=3):
        return probation_left(merged({"clans": {"probation_battles": battles}}), fresh(player))

    for name, expected in (("Alpha", 2), ("Bravo", 1), ("Cobalt", 0)):
        finish(invade(wary, wary.ada, name, ships=1))
        assert api_client(wary.ada).get("/api/v1/me/").json()["probation_battles"] == expected
    details = {"password": "a long test password", "address": "127.0.0.1"}
    invited = sign_up(username="invited", invitation=invite(by=None).code, **details)
    approve_player(player=(approved := make_player("approved", is_active=False, closure="pending")))
    stranger = sign_up(username="stranger", **details)
    assert [left(wary.ada, 9), left(invited), left(approved), left(stranger)] == [0, 0, 0, 3]


@pytest.mark.parametrize("preset", presets())
def test_no_preset_is_won_by_buying_the_galaxy_at_the_start(make_world, preset):
    rules = plan_season(preset=preset, seed=1, planets=10).rules
    world = make_world(rules=rules.model_dump(mode="json"))
    for planet in world.season.planets.all():
        world.give_influence(world.ada, planet.name, 501)
    run_turn_now()
    assert not Victory.objects.exists()

    type(world.season).objects.update(turn=rules.victory.from_turn - 1)
    run_turn_now()
    assert Victory.objects.get().condition == "domination"


def test_the_last_turn_ends_a_season_before_the_other_conditions_can(make_world):
    world = make_world(rules={"victory": {"from_turn": 9, "last_turn": {"turn": 1}}})
    run_turn_now()
    assert world.season.victory.condition == "last_turn"


def test_a_founder_who_kicks_everybody_leaves_with_only_their_own(world):
    members = [world.bob, *(make_player(f"member{number}", world.red) for number in range(3))]
    pay_into_treasury(player=world.ada, credits=400)
    for member in members:
        world.give_influence(member, "Alpha", 300)
        pay_into_treasury(player=member, credits=900)
    world.give_influence(world.ada, "Alpha", 10)
    world.give(world.red, credits=-1999)
    run_turn_now()

    for member in members:
        kick_member(player=world.ada, member=member)
    assert (world.red.planets.count(), problems(world)) == (0, [])
    place_order(player=world.ada, planet=world.planet("Alpha"), side="sell", quantity=10, price=8)
    leave_clan(player=world.ada)

    assert world.wallet(world.ada).credits == 600 + 80 + 200
    assert {(world.wallet(each).credits, world.influence(each, "Alpha").points) for each in members} == {(550, 300)}
    assert (treasury_credits(world.season, world.red.pk), problems(world)) == (0, [])


def test_ships_sent_from_outside_the_room_stop_at_twice_the_hangar(world):
    for _ in range(30):
        if ships := world.wallet(world.ada).ships:
            send_ships(player=world.ada, planet=world.planet("Alpha"), ships=ships)
        run_turn_now()
        assert sum(fleet.ships for fleet in Fleet.objects.all()) + world.wallet(world.ada).ships <= 6
    assert Fleet.objects.get().ships == 6


def test_an_absent_players_ships_outlast_a_clan_mates_battle_and_they_hear_why(world):
    send_ships(player=world.bob, planet=world.planet("Alpha"), ships=3)
    finish(invade(world, world.ada, ships=1), "defender")
    assert [(fleet.player, fleet.ships) for fleet in Fleet.objects.all()] == [(world.bob, 3)]
    assert heard(world.bob, "holdup") == ["holdup_not_in_room"]


@pytest.mark.parametrize("kicked", [False, True])
def test_a_gift_follows_the_clan_when_the_owner_goes(make_world, kicked):
    world = make_world(rules={"clans": {"may_leave_below": 9}}, galaxy=line_galaxy())
    friend, second = make_player("friend", make_clan("Green")), make_player("second", world.blue)
    world.give_influence(world.di, "Alpha", 100)
    world.give_influence(second, "Alpha", 60)
    world.treaty(friend.clan, world.blue, "alliance")
    enter(friend, mercenary=True)
    battle = invade(world, world.ada)
    kick_member(player=world.cy, member=world.di) if kicked else leave_clan(player=world.di)
    before = [world.influence(player, "Alpha").points for player in (world.di, second)]

    finish(battle, "defender")

    assert [world.influence(player, "Alpha").points for player in (world.di, second)] == [before[0], before[1] + 85]
    assert problems(world) == []


def test_a_garrison_has_the_owners_commander_and_its_battle_is_unrated(world):
    world.give_influence(world.cy, "Alpha")
    Player.objects.filter(pk=world.cy.pk).update(perks=["salvager"], doctrine_style="turtle", commander_name="Rex")
    battle = invade(world, world.ada)
    battle.seats.update(gave_orders=True)
    garrison = battle.setup.commanders[1]
    assert (garrison.player, garrison.doctrine.style, garrison.modifiers[0].quantity) == (None, "turtle", "kill_reward")

    finish(battle)

    shown = api_client().get(f"/api/v1/battles/{battle.pk}/").json()
    assert (shown["opposition"], shown["garrison"], shown["seats"][0]["rating_change"]) == ("militia", True, None)
    assert "Rex (garrison)" in page_client().get(f"/battles/{battle.pk}/").content.decode()
    assert world.cy.notifications.filter(event__kind="attack_won").exists()


def test_a_mercenary_can_lead_an_insurgency(world):
    enter(world.merc)
    run_turn_now()
    assert finish(Battle.objects.get()).attacking_clan is None
    assert heard(world.ada, "insurgen") == ["insurgency_began", "insurgents_won"]
