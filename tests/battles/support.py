"""Starting campaign battles, and deciding them without playing them."""

from battles import engine
from battles.audit import audit_battles
from battles.models import Battle
from battles.selectors.live import position_of
from battles.services.results import apply_result
from battles.services.room import enter_room
from campaign.audit import audit_campaign
from campaign.services.ships import send_ships
from clans.services.presence import mark_seen
from core.events import visible_events
from market.audit import audit_market
from seasons.turns import run_turn_now
from tests.support.world import fresh


def enter(*players, in_person=False, mercenary=False):
    for player in players:
        if in_person:
            mark_seen(player.pk)
        enter_room(player=player, autopilot=not in_person, mercenary=mercenary)


def invade(world, player, planet_name="Alpha", ships=3, others=(), in_person=False):
    """Send ships, put everybody in the room and play a turn. Returns the planet's battle, not yet fought."""
    planet = world.planet(planet_name)
    send_ships(player=player, planet=planet, ships=ships)
    enter(player, *others, in_person=in_person)
    run_turn_now()
    return Battle.objects.get(planet=planet, status="running")


def duel(world, **options):
    """Ada invades Cy's Alpha."""
    world.give_influence(world.cy, "Alpha", 100)
    return invade(world, world.ada, others=[world.cy], **options)


def decide(battle, winner, arrange=None):
    """Mark the battle decided, as its last move would. `arrange(state)` may first change the board."""
    state = position_of(fresh(battle)).state()
    if arrange:
        arrange(state)
    state.winner, state.reason = engine.SIDES.index(winner), "base_destroyed"
    Battle.objects.filter(pk=battle.pk).update(outcome=engine.outcome(state).model_dump(mode="json"))


def finish(battle, winner="attacker", arrange=None):
    decide(battle, winner, arrange)
    apply_result(battle_id=battle.pk)
    return fresh(battle)


def seat(battle, player):
    return battle.seats.get(player=player)


def heard(player, prefix):
    """The kinds of the events that the player can see and that start so."""
    events = visible_events(fresh(player), newsworthy=False).filter(kind__startswith=prefix)
    return list(events.order_by("pk").values_list("kind", flat=True))


def problems(world, replays=False):
    season = world.season
    return [*audit_campaign(season), *audit_market(season), *audit_battles(season, replays=replays)]
