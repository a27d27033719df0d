"""Fills a scene with more of everything that a page can list."""

from accounts.services.tokens import issue_token
from battles.matches.services.reports import report_result
from battles.models import Battle
from battles.services.chat import say
from battles.services.room import enter_room, leave_room
from campaign.services.attacks import schedule_attack
from campaign.services.ships import send_ships
from campaign.services.treaties import offer_treaty
from clans.services.board import write_post
from market.services.orders import place_order
from seasons.turns import run_turn_now
from tests.support.world import make_clan, make_player


def add_crowd(scene, *, clans, members, planets):
    """Each new clan gets `planets` of the scene's outposts, and all deal with the planets and people of the table."""
    crowd = []
    for number in range(clans):
        clan = make_clan(f"Crowd {number}")
        crowd.append([make_player(f"crowd {number}.{place}", clan) for place in range(members)])
        _fight(scene, crowd[-1][0], scene.planet(f"Outpost {number * planets}"))
    for number, people in enumerate(crowd):
        outposts = [f"Outpost {number * planets + place}" for place in range(planets)]
        _arrive(scene, people)
        _settle(scene, people, outposts)
        _join_red(scene, number)
        offer_treaty(player=people[0], clan=scene.red, kind="research")
        scene.treaty(scene.red, people[0].clan, "ceasefire")
    scene.enemy_planet.structures.filter(kind="wormhole").update(health_percent=0)  # So a bomb has one target.


def _fight(scene, player, planet):
    enter_room(player=player, autopilot=True)
    send_ships(player=player, planet=planet, ships=1)
    run_turn_now()
    report_result(player=scene.people["referee"], battle=Battle.objects.get(planet=planet), winner="defender")
    leave_room(player=player)


def _arrive(scene, people):
    for player in people:
        send_ships(player=player, planet=scene.planet("Echo"), ships=1)
        place_order(player=player, planet=scene.enemy_planet, side="buy", quantity=1, price=9)
        enter_room(player=player, autopilot=True, mercenary=True)
    leader = people[0]
    send_ships(player=leader, planet=scene.enemy_planet, ships=1)
    send_ships(player=leader, planet=scene.home, ships=1)
    say(player=leader, battle=scene.practice, text="Go on")
    for name in ("Alpha", "Bravo"):
        scene.give_influence(leader, name, 2)
    place_order(player=leader, planet=scene.home, side="sell", quantity=1, price=40)
    place_order(player=scene.ada, planet=scene.home, side="buy", quantity=1, price=40)


def _settle(scene, people, outposts):
    for owner, name in zip(people, outposts, strict=False):
        planet = scene.give_influence(owner, name)
        scene.give_influence(scene.ada, name, 5)
        place_order(player=scene.ada, planet=planet, side="buy", quantity=1, price=10)
        scene.place("mine", name)
        scene.place("defences", name)


def _join_red(scene, number):
    mate = make_player(f"mate {number}", scene.red)
    write_post(player=mate, text="Here")
    schedule_attack(player=mate, planet=scene.enemy_planet, ships=1, at=scene.later)
    issue_token(player=scene.ada)
