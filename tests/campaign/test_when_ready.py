"""Attacks that take their ships at launch."""

from campaign.models import Fleet
from campaign.services.attacks import MOST_WHEN_READY, cancel_attack, schedule_attack
from campaign.services.ships import send_ships
from tests.battles.support import heard
from tests.campaign.helpers import assert_audit_is_clean, play_turn, time_of_turn
from tests.support.refusals import refusal_code
from tests.support.world import api_client, fresh, page_client


def plan(world, name, turn, ships):
    return {
        "player": world.ada,
        "planet": world.planet(name),
        "ships": ships,
        "at": time_of_turn(turn),
        "when_ready": True,
    }


def test_each_takes_what_there_is_up_to_its_number(world):
    attacks = [schedule_attack(**plan(world, *each)) for each in (("Alpha", 2, 2), ("Bravo", 2, 9), ("Delta", 2, 1))]
    assert world.wallet(world.ada).ships == 3
    assert_audit_is_clean()
    play_turn()
    assert [(fresh(each).status, fresh(each).ships) for each in attacks] == [
        ("launched", 2),
        ("launched", 1),
        ("failed", 1),
    ]
    assert heard(world.ada, "attack_without") == ["attack_without_ships"]
    assert_audit_is_clean()


def test_out_of_reach_it_takes_what_the_jump_gates_carry(world):
    world.give_influence(world.ada, "Alpha")
    assert refusal_code(schedule_attack, **plan(world, "Echo", 1, 3)) == "out_of_reach"
    world.place("jump_gate", "Alpha")
    assert schedule_attack(**plan(world, "Echo", 1, 3)).ships == Fleet.objects.get().gate_ships == 2


def test_cancelling_makes_no_ships_and_plans_are_limited(world):
    attacks = [schedule_attack(**plan(world, "Alpha", 5, 3)) for _ in range(MOST_WHEN_READY)]
    assert refusal_code(schedule_attack, **plan(world, "Alpha", 5, 3)) == "too_many_attacks"
    cancel_attack(player=world.ada, attack=attacks[0])
    assert (fresh(attacks[0]).status, world.wallet(world.ada).ships) == ("cancelled", 3)


def test_an_empty_hangar_can_plan_by_page_and_api_but_not_launch(world):
    send_ships(player=world.ada, planet=world.planet("Alpha"), ships=3)
    assert refusal_code(schedule_attack, **plan(world, "Bravo", 1, 3)) == "not_enough_ships"
    wanted = {"planet": world.planet("Bravo").pk, "ships": 3, "at": time_of_turn(4).isoformat(), "when_ready": True}
    answer = api_client(world.ada).post("/api/v1/attacks/", wanted, format="json")
    assert (answer.status_code, answer.json()["when_ready"], answer.json()["stage"]) == (201, True, "planned")

    client = page_client(world.ada)
    for address in ("/attacks/", f"/planets/{wanted['planet']}/"):
        assert client.get(address).content.decode().count('name="attack-when_ready"') == 1
    client.post("/attacks/schedule/", {f"attack-{name}": value for name, value in wanted.items()})
    assert world.ada.attacks.filter(when_ready=True).count() == 2
