"""The planner alone. Player 23 is the third of clan 2, those below 10 have no clan, and rooms are in waiting order."""

from collections import Counter
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battles.rules.autohost import outlook, plan_battles
from battles.rules.autohost_input import AutohostInput, Target
from battles.rules.balancer import Fighter, commanders
from clans.relations import Relations
from core.ruleset import merged, standard

pytestmark = pytest.mark.standalone

ONE_BATTLE = merged({"autohost": {"battles_per_turn": 1}})
MANY_BATTLES = merged({"autohost": {"battles_per_turn": 9}})


def plan(
    room, fleets=None, *, planets=None, treaties=(), mercenaries=(), ratings=None, rules=ONE_BATTLE, seed=1, **more
):
    planets = planets or {}
    inputs = AutohostInput(
        rules=rules,
        seed=seed,
        turn=1,
        targets={number: Target(number, number, **planets.get(number, {})) for number in range(1, 5)},
        room=[Fighter(who, who // 10 or None, (ratings or {}).get(who, 1500), who in mercenaries) for who in room],
        fleets=fleets or {},
        relations=Relations(treaties),
        **{"clan_sizes": [8], **more},
    )
    return plan_battles(inputs)


def battles(*args, **kwargs):
    return [
        (pick.target.planet, *({fighter.player for fighter in team} for team in pick.teams[:2]))
        for pick in plan(*args, **kwargs).picks
    ]


def test_most_ships_of_active_players_goes_first():
    result = plan([11, 21], {1: {11: 2}, 2: {21: 3}, 3: {31: 9}})
    assert [pick.target.planet for pick in result.picks] == [2]
    assert result.wait_reasons == {(1, 11): "battle_limit", (3, 31): "not_in_room"}


def test_a_players_outlook_covers_more_than_the_battles_that_it_shows():
    room = [Fighter(who, who // 10, 1500) for who in (11, 21, 31)]
    targets = {number: Target(number, number) for number in range(1, 5)}
    fleets = {1: {11: 4}, 2: {21: 3}, 3: {31: 2}, 4: {31: 1}}
    inputs = AutohostInput(MANY_BATTLES, 1, 1, targets, room, [8], fleets)
    first = plan_battles(inputs).picks[:1]
    assert outlook(inputs, 31, most=1) == (first, {4: "fighting"})
    assert outlook(inputs, 21, most=1) == outlook(inputs, None, most=1) == (first, {})


def test_ties_are_drawn_from_the_seed():
    def first(seed):
        return battles([11, 21], {1: {11: 2}, 2: {21: 2}}, seed=seed)[0][0]

    assert {first(seed) for seed in range(12)} == {1, 2}
    assert [first(seed) for seed in range(12)] == [first(seed) for seed in range(12)]


def test_ships_equal_to_the_defence_invade_and_fewer_wait():
    assert battles([11], {1: {11: 3}}, planets={1: {"defence": 3}}) == [(1, {11}, set())]
    assert plan([11], {1: {11: 2}}, planets={1: {"defence": 3}}).wait_reasons == {(1, 11): "too_few_ships"}


def test_a_planet_in_battle_or_turned_friendly_is_not_invaded():
    assert battles([11], {1: {11: 3}}, planets={1: {"in_battle": True}}) == []
    assert battles([11], {1: {11: 3}}, planets={1: {"clan": 2}}, treaties=[(1, 2, "ceasefire")]) == []


@pytest.mark.parametrize(("players", "expected"), [(1, 1), (7, 1), (8, 2), (12, 3)])
def test_one_battle_for_each_four_active_players(players, expected):
    room = [clan * 10 for clan in range(1, players + 1)]
    fleets = {number: {player: 1} for number, player in enumerate(room[:4], 1)}
    assert len(battles(room, fleets, rules=standard())) == expected


def test_planets_are_ranked_again_after_each_battle_takes_its_players():
    result = plan([11, 21, 31], {1: {11: 5}, 2: {11: 3, 21: 1}, 3: {31: 2}}, rules=MANY_BATTLES)
    assert [pick.target.planet for pick in result.picks] == [1, 3, 2]
    assert result.wait_reasons == {(2, 11): "fighting"}


@pytest.mark.parametrize(("sizes", "cap"), [([1, 4, 7], 5), ([1, 1, 7], 4)])
def test_a_clan_has_the_median_size_plus_one_active_and_always_a_full_side(sizes, cap):
    result = plan([17, 16, 15, 14, 13, 12, 11, 21, 1], {1: {11: 3}}, clan_sizes=sizes)
    assert [fighter.player for fighter in result.active] == [*range(17, 17 - cap, -1), 21, 1]
    assert result.wait_reasons == {(1, 11): "clan_cap"}


def test_whoever_has_ships_fights_with_them_rather_than_defending():
    situation = {"room": [11, 21], "fleets": {1: {11: 3}, 2: {21: 1}}, "planets": {1: {"clan": 2}}}
    assert battles(**situation, rules=MANY_BATTLES) == [(1, {11}, set()), (2, {21}, set())]
    assert battles(**situation) == [(1, {11}, {21})]
    assert plan(**situation).wait_reasons == {(2, 21): "battle_limit"}


def test_a_due_attack_comes_before_its_players_larger_fleet():
    assert battles([11], {1: {11: 3}, 2: {11: 1}}, due={11: {2}}) == [(2, {11}, set())]


def test_each_planet_gets_one_defender_before_any_gets_two_and_before_clan_mates_attack():
    fleets, planets = {1: {11: 3}, 2: {31: 2}, 3: {21: 1}}, {1: {"clan": 2}, 2: {"clan": 2}}
    assert battles([11, 31, 21, 22, 23, 24], fleets, planets=planets, rules=MANY_BATTLES) == [
        (1, {11}, {22, 24}),
        (2, {31}, {23}),
        (3, {21}, set()),
    ]


def test_nobody_is_kept_for_an_attack_that_cannot_qualify():
    planets = {1: {"clan": 2}, 2: {"defence": 3}}
    assert battles([11, 21], {1: {11: 3}, 2: {21: 1}}, planets=planets, due={21: {2}}) == [(1, {11}, {21})]


def test_seats_go_to_ships_then_the_controller_then_partners_then_mercenaries():
    room = [51, 1, 2, 41, 31, 21, 22, 23, 11, 12]
    treaties = [(1, 3, "alliance"), (2, 4, "ceasefire")]
    assert battles(room, {1: {11: 1, 12: 1}}, planets={1: {"clan": 2}}, treaties=treaties, mercenaries={31, 41}) == [
        (1, {11, 12, 31, 1}, {21, 22, 23, 41})
    ]


def test_a_clan_without_a_stake_fights_only_if_it_offers_to():
    assert battles([11, 31], {1: {11: 1}}) == [(1, {11}, set())]
    assert battles([11, 31], {1: {11: 1}}, mercenaries={31}) == [(1, {11}, {31})]


def test_clan_mates_alone_get_no_duel_to_farm():
    assert [teams for _, *teams in battles([11, 12], mercenaries={11, 12})] == [[{11, 12}, set()]]
    assert battles([11, 12], {1: {11: 1}}, mercenaries={12}) == [(1, {11, 12}, set())]


def test_the_clan_with_most_ships_attacks_and_a_fifth_member_waits():
    fleets = {1: {21: 4, **dict.fromkeys([11, 12, 13, 14, 15], 1)}}
    assert battles([21, 11, 12, 13, 14, 15], fleets) == [(1, {11, 12, 13, 14}, {21})]


def test_clans_at_war_never_share_a_side_and_one_at_war_with_both_waits():
    treaties = [(1, 3, "war"), (1, 4, "war"), (2, 4, "war")]
    found = battles([11, 21, 31, 41], {1: {11: 1}}, planets={1: {"clan": 2}}, treaties=treaties, mercenaries={31, 41})
    assert found == [(1, {11}, {21, 31})]


@pytest.mark.parametrize("kind", ["alliance", "ceasefire"])
def test_partners_never_meet_and_come_only_if_they_offer_to(kind):
    invasion = {"room": [11, 12, 21], "fleets": {1: {11: 1}}, "treaties": [(1, 2, kind)]}
    assert battles(**invasion) == [(1, {11, 12}, set())]
    assert battles(**invasion, mercenaries={21}) == [(1, {11, 12, 21}, set())]
    assert battles(**invasion | {"fleets": {1: {11: 2, 21: 1}}}) == [(1, {11, 12, 21}, set())]


def test_a_partner_of_both_sides_waits_and_the_battle_says_so():
    treaties = [(1, 3, "alliance"), (2, 3, "ceasefire")]
    (pick,) = plan([11, 21, 31], {1: {11: 1}}, planets={1: {"clan": 2}}, treaties=treaties, mercenaries={31}).picks
    assert [fighter.player for fighter in pick.fighters] == [11, 21]
    assert {"code": "kept_out", "clan": 3} in pick.teams.reasons


def test_the_last_seat_goes_to_an_ally_before_a_ceasefire_partner_before_a_mercenary():
    def attackers(*others):
        treaties = [(1, 3, "alliance"), (1, 4, "ceasefire")]
        room = [*others, 11, 12, 13, 21, 22, 23, 24]
        return battles(room, {1: {11: 1}}, planets={1: {"clan": 2}}, treaties=treaties, mercenaries={31, 41})[0][1]

    assert [max(attackers(1, 41, 31)), max(attackers(1, 41)), min(attackers(1))] == [31, 41, 1]


def test_ratings_settle_what_is_left():
    ratings = {11: 1900, 21: 1300, 1: 1800, 2: 1200}
    assert battles([11, 21, 1, 2], {1: {11: 1}}, planets={1: {"clan": 2}}, ratings=ratings) == [(1, {11, 2}, {21, 1})]


def test_further_commanders_go_in_turn_from_the_highest_rating():
    weak, strong = Fighter(1, None, 1400), Fighter(2, None, 1600)
    assert commanders([weak, strong], 3) == [weak, strong, strong]
    assert commanders([weak, strong], 4) == [weak, strong, strong, weak]
    assert commanders([weak], 3) == [weak] * 3


def test_against_chickens_even_clans_at_war_share_a_side():
    found = battles([11, 21], {1: {11: 2, 21: 1}}, planets={1: {"chickens": True}}, treaties=[(1, 2, "war")])
    assert found == [(1, {11, 21}, set())]


def test_insurgents_rise_once_on_the_least_defended_planet_that_is_neutral_or_the_leaders():
    planets = {1: {"clan": 1, "defence": 6}, 2: {"clan": 1, "defence": 3}, 3: {"clan": 2}, 4: {"defence": 9}}
    situation = {"room": [11, 21, 22, 31], "planets": planets, "mercenaries": {21}, "rules": MANY_BATTLES}
    assert battles(**situation) == [(2, {21}, {11})]
    assert plan(**situation).picks[0].insurgency


def test_insurgents_need_an_offer_a_turn_with_no_invasion_and_the_rule():
    assert battles([11, 21]) == []
    assert battles([11, 21], {1: {11: 1}}, mercenaries={21}, rules=MANY_BATTLES) == [(1, {11}, {21})]
    assert battles([11, 21], mercenaries={21}, rules=merged({"autohost": {"insurgencies": False}})) == []


def test_insurgents_do_not_rise_against_a_partner():
    held = {number: {"clan": 1} for number in range(1, 5)}
    assert battles([11, 21], planets=held, mercenaries={11, 21}, treaties=[(1, 2, "ceasefire")]) == []


def test_insurgents_spare_a_planet_where_a_fleet_waits():
    assert battles([11, 21], {number: {31: 1} for number in (1, 2, 4)}, mercenaries={11})[0][0] == 3


CLANS = range(1, 6)
PLAYERS = [clan * 10 + number for clan in (0, *CLANS) for number in range(1, 6)]
PAIRS = list(combinations(CLANS, 2))
PLANET = st.fixed_dictionaries(
    {"clan": st.sampled_from([None, *CLANS]), "defence": st.sampled_from([0, 0, 3]), "chickens": st.booleans()}
)


@given(
    room=st.lists(st.sampled_from(PLAYERS), unique=True, min_size=8),
    fleets=st.dictionaries(st.integers(1, 4), st.dictionaries(st.sampled_from(PLAYERS[5:]), st.integers(1, 3))),
    planets=st.fixed_dictionaries(dict.fromkeys(range(1, 5), PLANET)),
    kinds=st.tuples(*[st.sampled_from(["none", "war", "ceasefire", "alliance"])] * len(PAIRS)),
    mercenaries=st.sets(st.sampled_from(PLAYERS)),
)
def test_no_plan_breaks_a_hard_rule(room, fleets, planets, kinds, mercenaries):
    treaties = [(*pair, kind) for pair, kind in zip(PAIRS, kinds, strict=True)]
    result = plan(room, fleets, planets=planets, treaties=treaties, mercenaries=mercenaries, rules=MANY_BATTLES)

    assert set(Counter(fighter.player for pick in result.picks for fighter in pick.fighters).values()) <= {1}
    for pick in result.picks:
        attackers, defenders = ({fighter.clan for fighter in team} - {None} for team in pick.teams[:2])
        assert max(map(len, pick.teams[:2])) <= 4
        assert pick.teams.attackers[0].clan == pick.attacking_clan and not attackers & defenders
        if not pick.target.chickens:
            assert pick.target.clan not in attackers
            for side, (a, b, kind) in product((attackers, defenders), treaties):
                assert kind != "war" or not {a, b} <= side
                opposite = (defenders | {pick.target.clan}) if side is attackers else attackers
                assert kind in ("none", "war") or not (a in side and b in opposite)
    garrisoned = {pick.target.clan for pick in result.picks if not (pick.teams.defenders or pick.target.chickens)}
    for pick in result.picks:
        present = fleets.get(pick.target.planet, {})
        stakes = {fighter.clan for fighter in pick.fighters if fighter.player in present and not pick.insurgency}
        for fighter in pick.fighters:
            defends = fighter.clan == pick.target.clan and not pick.target.chickens
            assert fighter.mercenary or fighter.clan in {None, pick.target.clan, *stakes}
            assert defends or fighter.player in present or fighter.clan not in garrisoned - {None}


def test_in_a_room_of_two_thousand_nobody_is_lost():
    room = [Fighter(number, 1 + number // 8, 1400 + number % 200, number % 3 == 0) for number in range(1, 2001)]
    targets = {number: Target(number, number, clan=1 + number % 250) for number in range(1, 2001)}
    fleets = {1 + fighter.player * 7 % 2000: {fighter.player: 1 + fighter.player % 3} for fighter in room}

    result = plan_battles(AutohostInput(standard(), 1, 1, targets, room, [8] * 250, fleets))

    seated = Counter(fighter.player for pick in result.picks for fighter in pick.fighters)
    assert len(seated) > 1900 and set(seated.values()) == {1}
    fought = {(pick.target.planet, fighter.player) for pick in result.picks for fighter in pick.fighters}
    assert {(planet, player) for planet, fleet in fleets.items() for player in fleet} <= fought | set(
        result.wait_reasons
    )


def test_an_ai_mercenary_joins_only_a_battle_that_a_clan_defends():
    def seated(room, fleets, clan):
        fighters = [*(Fighter(who, who // 10, 1500) for who in room), Fighter(1, None, 1500, True, is_ai=True)]
        inputs = AutohostInput(standard(), 1, 1, {1: Target(1, 1, clan)}, fighters, [8], fleets)
        return {fighter.player for pick in plan_battles(inputs).picks for fighter in pick.fighters}

    assert seated([11, 21], {1: {11: 1}}, clan=2) == {1, 11, 21}
    assert seated([11], {1: {11: 1}}, clan=2) == seated([11], {1: {11: 1}}, clan=None) == {11}
    assert seated([11, 21], {}, clan=2) == set()
