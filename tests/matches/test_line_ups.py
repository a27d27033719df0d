import pytest

from accounts.services.closing import ban_player, delete_account
from battles.matches.services.line_ups import sign_up
from battles.models import Battle
from campaign.models import Fleet
from campaign.services.ships import send_ships
from seasons.membership.services import kick_member
from seasons.turns import run_turn_now
from tests.battles.support import heard, seat
from tests.matches.support import attack, duel, match_of, post, refused, state, told, wait
from tests.support.world import api_client, fresh, make_clan, make_player


def shown(battle):
    return api_client().get(f"/api/v1/battles/{battle.pk}/").json()


def remove(player, battle, member):
    return api_client(player).delete(f"/api/v1/battles/{battle.pk}/line-up/{member.pk}/")


def test_those_with_ships_attack_and_the_controlling_clan_signs_up_as_many(world):
    world.give_influence(world.cy, "Alpha")
    battle = attack(world, world.ada, world.bob)
    assert (shown(battle)["attackers"], shown(battle)["match"]["team_size"]) == ([world.ada.pk, world.bob.pk], 2)
    assert told(world.di) == ["players_wanted"]

    assert post(world.di, battle, "line-up").status_code == 201
    assert refused(post(world.di, battle, "line-up", player=world.cy.pk)) == (403, "not_an_officer")
    assert refused(post(world.ada, battle, "report", winner="attacker")) == (409, "wrong_stage")
    assert post(world.cy, battle, "line-up").json()["match"]["stage"] == "to_play"

    assert told(world.ada) == ["ready"]
    assert (fresh(battle).deadline - battle.started_at).days == 7
    assert [each["player"] for each in shown(battle)["commanders"]][2:] == [world.di.pk, world.cy.pk]


def test_without_ships_or_with_too_few_there_is_no_match(world):
    world.give_influence(world.cy, "Alpha")
    world.place("defences", "Alpha")
    send_ships(player=world.ada, planet=world.planet("Alpha"), ships=2)
    run_turn_now()
    assert not Battle.objects.exists()
    assert heard(world.ada, "holdup") == ["holdup_too_few_ships"]


def test_ships_beyond_the_largest_team_stay_in_orbit(make_league):
    world = make_league(matches={"team_sizes": [1]})
    send_ships(player=world.bob, planet=world.planet("Alpha"), ships=1)
    battle = attack(world, world.ada)
    sign_up(player=world.cy, battle=battle)
    post(world.cy, battle, "report", winner="attacker")
    assert list(Fleet.objects.values_list("player", "ships")) == [(world.bob.pk, 1)]


def test_a_player_is_in_at_most_two_matches(world):
    for name in ("Alpha", "Bravo", "Cobalt"):
        send_ships(player=world.ada, planet=world.planet(name), ships=1)
    send_ships(player=world.bob, planet=world.planet("Delta"), ships=1)
    run_turn_now()
    assert heard(world.ada, "holdup") == ["holdup_fighting"]
    answers = [post(world.cy, battle, "line-up") for battle in Battle.objects.all()]
    assert [refused(answer) for answer in answers] == [(201, None), (201, None), (409, "too_many_matches")]


def test_a_neutral_planet_is_open_to_all_but_the_attackers_partners(world):
    green = make_clan("Green")
    eve = make_player("eve", green)
    world.treaty(world.red, green, "ceasefire")
    battle = attack(world, world.ada)
    assert refused(post(eve, battle, "line-up", side="defender")) == (403, "not_your_match")
    assert post(world.di, battle, "line-up").json()["defenders"] == [world.di.pk]
    assert refused(post(world.cy, battle, "line-up")) == (409, "side_full")


def test_a_stand_in_offers_and_an_officer_decides(world):
    outsider = make_player("eve", make_clan("Green"))
    battle = duel(world)
    assert refused(post(outsider, battle, "line-up")) == (403, "not_your_match")
    assert remove(world.cy, battle, world.cy).status_code == 204
    assert refused(post(world.cy, battle, "line-up", player=world.merc.pk)) == (409, "not_available")

    assert post(world.merc, battle, "line-up").json()["match"]["offers"] == [
        {"player": world.merc.pk, "side": "defender"}
    ]
    assert refused(post(world.ada, battle, "line-up", player=world.merc.pk)) == (409, "not_available")
    assert post(world.cy, battle, "line-up", player=world.merc.pk).json()["defenders"] == [world.merc.pk]
    assert refused(remove(world.ada, battle, world.merc)) == (403, "not_your_side")
    assert told(world.merc) == ["named"]


def test_replacing_an_attacker_neither_saves_nor_wastes_their_ships(world):
    battle = duel(world)
    remove(world.ada, battle, world.ada)
    post(world.ada, battle, "line-up", player=world.bob.pk)
    post(world.cy, battle, "report", winner="attacker")
    assert not Fleet.objects.exists()
    assert (seat(battle, world.bob).influence, world.wallet(world.bob).ships) == (260, 3)
    assert refused(remove(world.ada, battle, world.bob)) == (409, "battle_over")


def test_a_short_side_plays_short(world, time):
    world.give_influence(world.cy, "Alpha")
    battle = attack(world, world.ada, world.bob)
    sign_up(player=world.cy, battle=battle)
    wait(time, hours=42)
    assert told(world.di) == ["players_wanted", "reminder_line_up"]
    wait(time, hours=6)
    assert state(battle) == ("to_play", None)
    assert (match_of(battle).deadline - battle.started_at).days == 7


@pytest.mark.parametrize("how", ["kick", "ban", "delete"])
def test_whoever_is_removed_in_mid_match_frees_their_place(world, how):
    world.give_influence(world.cy, "Alpha")
    battle = attack(world, world.ada)
    sign_up(player=world.di, battle=battle)
    {
        "kick": lambda: kick_member(player=world.cy, member=world.di),
        "ban": lambda: ban_player(player=world.di),
        "delete": lambda: delete_account(player=world.di),
    }[how]()
    assert shown(battle)["defenders"] == []
    assert post(world.di, battle, "report", winner="attacker").status_code == 403
    assert post(world.cy, battle, "line-up").status_code == 201


def test_a_kicked_attacker_takes_their_ships_out_of_the_match(world, time):
    world.give_influence(world.cy, "Alpha")
    battle = attack(world, world.bob)
    kick_member(player=world.ada, member=world.bob)
    wait(time, days=2)
    assert fresh(battle).status == "called_off"
    assert world.planet("Alpha").clan == world.blue
