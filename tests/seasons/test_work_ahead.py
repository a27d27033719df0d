"""Whatever happens between a large turn's arithmetic and its trip through the gate, it is the same turn."""

import pytest
from django.db import transaction

from battles.models import Battle, Seat
from battles.selectors import drafts
from battles.services import autohost
from battles.services.room import leave_room
from campaign.battle_plans.plan import BattlePlan
from campaign.battle_plans.services import plan_garrison
from campaign.models import Influence, Planet
from campaign.services.ships import send_ships
from clans.models import Player
from core.models import Event
from market.services.orders import place_order
from seasons import turns, work_ahead
from seasons.membership.services import remove_from_clan
from tests.support.crowds import BATTLES
from tests.support.world import fresh, under_gate

MEANWHILE = {
    "nothing": lambda world: None,
    "a trade": lambda world: place_order(player=world.ada, planet=world.targets[3], side="buy", quantity=9, price=45),
    "a takeover": lambda world: world.give_influence(world.ada, world.targets[0].name, 900),
    "more ships": lambda world: send_ships(player=world.raiders[0], planet=world.targets[0], ships=1),
    "a tower": lambda world: world.place("tower_" + next(iter(world.rules.battle.towers)), world.targets[0].name),
    "a technology": lambda world: world.place("tech_a2", world.targets[0].name),
    "a leaver": lambda world: leave_room(player=world.holders[0]),
    "a removal": lambda world: under_gate(lambda season: remove_from_clan(fresh(world.holders[0]))),
    "an alliance": lambda world: world.treaty(world.raiders[0].clan, world.holders[0].clan, "alliance"),
    "a doctrine": lambda world: Player.objects.filter(pk=world.raiders[0].pk).update(doctrine_style="rush"),
    "a plan": lambda world: plan_garrison(player=world.holders[0], planet=world.targets[0], plan=BattlePlan(lane=0)),
    "another turn": lambda world: turns.run_turn_now(),
}


def outcome_of(ahead):
    seat = ("player", "side", "battle__planet", "autopilot", "rating", "ships", "technologies", "lead", "gift_percent")
    with transaction.atomic():
        turns._run_extra_turn(ahead=ahead)
        outcome = [
            list(Battle.objects.order_by("planet").values_list("planet", "owner", "setup_document", "seed", "reasons")),
            list(Seat.objects.order_by("player").values_list(*seat)),
            list(Planet.objects.order_by("pk").values_list("clan", "owner")),
            list(Influence.objects.order_by("planet", "player").values_list("planet", "player", "points", "shadow")),
            list(Event.objects.order_by("pk").values_list("kind", "audience_id")),
        ]
        transaction.set_rollback(True)
    return outcome


@pytest.fixture(autouse=True)
def every_galaxy_is_large(monkeypatch):
    monkeypatch.setattr(work_ahead, "FEWEST_PLANETS", 1)


def test_the_turn_is_the_same_whatever_happened_meanwhile(crowd):
    crowd.give_influence(crowd.cy, crowd.targets[5].name, 2000)  # Its shadow takes planets in this turn.
    ahead = work_ahead.work_ahead()
    assert len(ahead.battles.drafts) == BATTLES
    for name, happen in MEANWHILE.items():
        with transaction.atomic():
            happen(crowd)
            assert outcome_of(ahead) == outcome_of(None), name
            transaction.set_rollback(True)


def test_only_the_battle_that_changed_is_drafted_again(crowd, monkeypatch):
    ahead, again, draft = work_ahead.work_ahead(), [], drafts._draft
    monkeypatch.setattr(drafts, "_draft", lambda builder, picks: again.extend(picks) or draft(builder, picks))
    MEANWHILE["a doctrine"](crowd)
    outcome_of(ahead)
    assert [pick.target.planet for pick in again] == [crowd.targets[0].pk]


def test_the_draft_foresees_the_fleets_that_go_home(crowd, monkeypatch):
    crowd.treaty(crowd.raiders[0].clan, crowd.holders[0].clan, "alliance")
    ahead = work_ahead.work_ahead()
    monkeypatch.setattr(autohost, "plan_battles", lambda inputs: pytest.fail("It planned again under the gate."))
    assert crowd.targets[0].pk not in ahead.battles.inputs.fleets
    assert len(outcome_of(ahead)[0]) == len(ahead.battles.drafts) > 0
