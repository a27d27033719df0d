"""A season in mid-play, with something of everything that pages show."""

from django.contrib.auth.models import AnonymousUser
from django.template import RequestContext, Template
from django.test import RequestFactory

from campaign.models import Devotion
from campaign.services.attacks import schedule_attack
from campaign.services.research import pay_into_treasury, queue_research
from campaign.services.ships import send_ships
from core.actions.jobs import run_due_jobs
from tests.campaign.helpers import play_turn, time_of_turn

CLAN_PANELS = ["clan_planets", "clan_technologies", "clan_treasury", "clan_research", "clan_deities"]
PLAYER_PANELS = ["player_holdings", "player_statement"]


def furnish(world, time):
    """Red holds Bravo and Alpha, and Blue holds Cobalt."""
    world.give_influence(world.ada, "Bravo", 320)
    world.give_influence(world.bob, "Bravo", 90)
    world.give_influence(world.bob, "Alpha", 70)
    world.give_influence(world.cy, "Cobalt", 400)
    world.give_influence(world.cy, "Bravo", 60)
    world.give_influence(world.merc, "Bravo", 35)
    world.place("mine", "Bravo", level=2, health_percent=60)
    world.place("tower_railgun", "Bravo", experience=150)
    world.place("ship_factory", "Bravo", health_percent=0)
    world.place("defences", "Bravo")
    world.place("tech_b2", "Alpha")
    world.place("tech_a3", "Cobalt")
    world.treaty(world.red, world.blue, "research")
    Devotion.objects.create(season=world.season, clan=world.red, deity=min(world.rules.battle.deities), experience=900)
    world.give(world.ada, credits=6000)
    pay_into_treasury(player=world.ada, credits=6000)
    for project in ("deep_drilling", "repair_drones", "reinforced_frames"):
        queue_research(player=world.ada, project=project)
    for _ in range(2):
        time.advance(minutes=1)
        run_due_jobs()
        play_turn()
    send_ships(player=world.cy, planet=world.planet("Bravo"), ships=2)
    schedule_attack(player=world.ada, planet=world.planet("Cobalt"), ships=1, at=time_of_turn(9))
    return world


def panel(world, name, subject, reader=None, query=""):
    request = RequestFactory().get(f"/host/{query}")
    request.user = reader or AnonymousUser()
    template = Template(f"{{% load campaign_panels %}}{{% {name} subject %}}")
    return template.render(RequestContext(request, {"subject": subject}))
