"""An attack calls the clan once, and a battle is one line."""

from campaign.plans.joining import join_attack
from campaign.plans.sharing import share_plan
from campaign.services.attacks import cancel_attack
from clans.mentions.calling import MOST_CALLS_AN_HOUR
from clans.models import Player
from notifications.inbox import unread_count, unread_counts
from notifications.models import Notification, TopicChoice
from tests.battles.support import duel, finish, seat
from tests.campaign.test_plans import plan_attack
from tests.notifications.support import inbox
from tests.support.world import api_client, fresh, page_client


def lines(player):
    return [line["text"] for line in api_client(player).get("/api/v1/notifications/").json()["results"]]


def test_scheduling_calls_the_others_and_joining_calls_nobody(world):
    attack = plan_attack(world)
    join_attack(player=world.bob, attack=attack)
    assert (inbox(world.ada), inbox(world.bob), inbox(world.cy)) == ([], ["attack_scheduled"], [])
    world.treaty(world.red, world.blue, "alliance")
    share_plan(player=world.ada, plan=attack, ally=world.blue)
    assert inbox(world.di) == ["plan_shared"]


def test_scheduling_and_cancelling_floods_nobody(world):
    for _ in range(MOST_CALLS_AN_HOUR + 2):
        cancel_attack(player=world.ada, attack=plan_attack(world))
    assert len(inbox(world.bob)) == MOST_CALLS_AN_HOUR


def test_a_battle_is_one_line_that_says_who_won_and_what_changed(world):
    world.planet("Bravo").structures.update(health_percent=0)  # So that shadow takes no second planet.
    Player.objects.update(past_probation=True)
    battle = duel(world)
    assert lines(world.ada) == ["Red began the battle of Alpha."]
    battle = finish(battle)
    won, lost = seat(battle, world.ada), seat(battle, world.cy)
    assert lines(world.ada) == [
        f"You won the battle of Alpha: +{won.influence} influence, +{won.xp} XP. Red took Alpha from Blue."
    ]
    assert lines(world.cy)[0].startswith(f"You lost the battle of Alpha: +{lost.influence} influence")
    assert lines(world.bob) == ["Red took Alpha from Blue."]
    assert unread_count(fresh(world.ada)) == unread_counts([world.ada.pk])[world.ada.pk] == 1
    assert "You won the battle of <a" in page_client(world.ada).get("/inbox/").text


def test_who_hears_no_results_still_hears_of_the_planet(world):
    TopicChoice.objects.create(player=world.ada, topic="result", channel="off")
    finish(duel(world))
    assert "planet_taken" in inbox(world.ada)
    assert not Notification.objects.filter(player=world.ada).exclude(part_of=None).exists()
