"""Every kind of thing that can happen to a season, with arguments that are plausible but not checked.

A move takes the dice and returns the service call to try. It raises `NothingToActOn` if there is no such thing to do.
"""

from datetime import timedelta
from functools import partial

from django.db.models import Q

from accounts.services import closing as accounts
from battles.matches.selectors.checks import reportable_structures
from battles.matches.services.reports import report_result
from battles.models import Battle, RoomEntry, Seat
from battles.services import closing, moves, practice, room, seats
from campaign.models import Fleet, Influence, Planet, Research, ScheduledAttack, Structure, Wallet
from campaign.services import attacks, research, ships, structures, treaties
from clans.models import Clan, Player, Post, Treaty
from clans.services import board, presence, roles
from clans.services.commanders import customise_commander
from core import clock
from core.actions.current_season import current_season
from core.actions.jobs import run_due_jobs
from core.ruleset import merged
from core.ruleset.doctrines import STYLES
from core.ruleset.timetable import Timetable
from market.models import Order
from market.services import orders
from seasons import lifecycle, turns
from seasons.creation import create_season
from seasons.membership import services as membership
from tests.support.world import NAMES, line_galaxy, make_player

MOVES = {}
TURN_SECONDS = 60


class NothingToActOn(Exception):
    pass


def move(weight):
    def register(function):
        MOVES[function] = weight
        return function

    return register


def season_rules(*, referee=False):
    """Rich players and short waits, so that a few hundred moves reach everything."""
    return {
        "start": {"credits": 30_000, "ships": 12},
        "ships": {"hangar": 12, "per_battle": 4, "orbit_turns": 3},
        "clans": {"rejoin_wait_turns": 1, "may_leave_below": 4},
        "autohost": {"referee": referee, "battles_per_turn": 2},
        "victory": {"domination": {"percent": 100}},
    }


def galaxy(more_planets=0):
    names = [*NAMES, *(f"Outpost {number}" for number in range(more_planets))]
    document = line_galaxy(names).model_dump(mode="json")
    document["links"] += [[0, 3], [1, len(NAMES) - 1], [2, 4]]
    document["planets"][4]["chickens"] = True
    return type(line_galaxy()).model_validate(document)


def one(dice, rows):
    rows = list(rows.order_by("pk") if hasattr(rows, "order_by") else rows)
    if not rows:
        raise NothingToActOn
    return dice.choice(rows)


def now_playing(model, **conditions):
    return model.objects.filter(season=current_season(), **conditions)


def somebody(dice, **conditions):
    """Usually a player who fits, and now and then anybody at all, even a banned or deleted one."""
    players = Player.objects.filter(is_staff=False)
    return one(dice, players if dice.random() < 0.05 else players.filter(is_active=True, **conditions))


def member(dice, **conditions):
    return somebody(dice, clan__isnull=False, **conditions)


def officer(dice, **conditions):
    return member(dice, role__in=["officer", "founder"], **conditions)


def mate_of(dice, player, **conditions):
    return one(dice, Player.objects.filter(clan=player.clan_id or 0, **conditions).exclude(pk=player.pk))


def living_clans():
    return Clan.objects.filter(dissolved_at=None)


def planet(dice, **conditions):
    return one(dice, Planet.objects.all() if dice.random() < 0.05 else now_playing(Planet, **conditions))


def target(dice, player):
    return one(dice, now_playing(Planet).exclude(clan=player.clan_id or 0))


def held_structure(dice, **conditions):
    structure = one(dice, now_playing(Structure, planet__clan__isnull=False, **conditions))
    holders = [structure.planet.owner, member(dice, clan=structure.planet.clan_id), structure.captor]
    return {"structure": structure, "player": one(dice, [holder for holder in holders if holder])}


def running_battle(dice, **conditions):
    return one(dice, Battle.objects.filter(status="running", **conditions))


def seat(dice, **conditions):
    return one(dice, Seat.objects.filter(battle__status="running", battle__refereed=False, **conditions))


@move(2)
def sign_up(dice):
    return partial(make_player, f"player{Player.objects.count()}", xp=dice.choice([0, 5_000, 100_000]))


@move(2)
def found(dice):
    name = f"K{dice.randrange(10_000)}"
    return partial(membership.found_clan, player=somebody(dice, clan=None), name=name, tag=name)


@move(4)
def join(dice):
    return partial(membership.join_clan, player=somebody(dice, clan=None), clan=one(dice, living_clans()))


@move(1)
def leave(dice):
    return partial(membership.leave_clan, player=member(dice))


@move(1)
def kick(dice):
    player = officer(dice)
    return partial(membership.kick_member, player=player, member=mate_of(dice, player))


@move(2)
def appoint(dice):
    player = member(dice, role="founder")
    return partial(roles.appoint_officer, player=player, member=mate_of(dice, player))


@move(1)
def dismiss(dice):
    player = member(dice, role="officer")
    return partial(roles.dismiss_officer, player=dice.choice([player, mate_of(dice, player)]), member=player)


@move(1)
def hand_over(dice):
    player = member(dice, role="founder")
    return partial(roles.hand_over_clan, player=player, member=mate_of(dice, player))


@move(1)
def write_post(dice):
    return partial(board.write_post, player=member(dice), text="Hold the line")


@move(1)
def delete_post(dice):
    post = one(dice, Post.objects.all())
    return partial(board.delete_post, player=member(dice, clan=post.clan_id), post=post)


def _offer(dice, kind):
    player = officer(dice)
    other = one(dice, living_clans().exclude(pk=player.clan_id))
    return partial(treaties.offer_treaty, player=player, clan=other, kind=kind)


@move(3)
def offer_treaty(dice):
    return _offer(dice, dice.choice(["ceasefire", "alliance", "research"]))


@move(1)
def declare_war(dice):
    return _offer(dice, "war")


@move(1)
def offer_peace(dice):
    war = one(dice, now_playing(Treaty, kind="war", status="active"))
    return partial(treaties.offer_treaty, player=officer(dice, clan=war.recipient), clan=war.proposer, kind="peace")


@move(3)
def accept_treaty(dice):
    treaty = one(dice, now_playing(Treaty, status="offered"))
    return partial(treaties.accept_treaty, player=officer(dice, clan=treaty.recipient), treaty=treaty)


@move(2)
def end_treaty(dice):
    treaty = one(dice, now_playing(Treaty, status__in=["offered", "active"]))
    return partial(treaties.end_treaty, player=officer(dice, clan__in=treaty.clan_ids), treaty=treaty)


@move(7)
def buy(dice):
    terms = {"quantity": dice.choice([1, 7, 60, 130]), "price": dice.choice([8, 20, 30, 45, 45, 45])}
    return partial(orders.place_order, player=somebody(dice), planet=planet(dice), side="buy", **terms)


@move(4)
def sell(dice):
    stake = one(dice, now_playing(Influence, points__gt=0))
    terms = {"quantity": dice.choice([stake.points, dice.randint(1, stake.points)]), "price": dice.choice([8, 20, 40])}
    return partial(orders.place_order, player=stake.player, planet=stake.planet, side="sell", **terms)


@move(2)
def cancel_order(dice):
    order = one(dice, now_playing(Order, status="open"))
    return partial(orders.cancel_order, player=somebody(dice, pk=order.player_id), order=order)


@move(6)
def send(dice):
    player = member(dice)
    return partial(ships.send_ships, player=player, planet=target(dice, player), ships=dice.choice([1, 2, 3, 6]))


@move(2)
def engage(dice):
    fleet = one(dice, now_playing(Fleet, clan__isnull=False))
    return partial(ships.engage_fleet, player=member(dice), planet=fleet.planet, clan=fleet.clan)


@move(2)
def bomb(dice):
    player = member(dice)
    return partial(ships.bomb_planet, player=player, planet=target(dice, player))


@move(4)
def schedule_attack(dice):
    player, at = member(dice), clock.now() + timedelta(seconds=TURN_SECONDS * dice.randrange(5))
    terms = {"ships": dice.randint(1, 3), "at": at, "when_ready": dice.random() < 0.3}
    return partial(attacks.schedule_attack, player=player, planet=target(dice, player), **terms)


@move(1)
def cancel_attack(dice):
    attack = one(dice, now_playing(ScheduledAttack, status="scheduled"))
    return partial(attacks.cancel_attack, player=somebody(dice, pk=attack.player_id), attack=attack)


@move(5)
def build(dice):
    site, types = planet(dice, owner__isnull=False), current_season().rules.structure_types
    kind = dice.choice(sorted({type_.kind for type_ in types.values()}))
    key = dice.choice(sorted(key for key in types if types[key].kind == kind))
    builder = site.owner if site.owner and dice.random() < 0.7 else officer(dice, clan=site.clan_id)
    return partial(structures.build_structure, player=builder, planet=site, type_key=key)


@move(2)
def upgrade(dice):
    return partial(structures.upgrade_structure, **held_structure(dice, kind__in=["mine", "defences", "wormhole"]))


@move(2)
def repair(dice):
    return partial(structures.repair_structure, **held_structure(dice, health_percent__lt=100))


@move(1)
def clear(dice):
    kinds = {type_.kind for type_ in current_season().rules.structure_types.values()} - {"wormhole", "artefact"}
    return partial(structures.clear_site, **held_structure(dice, kind__in=kinds))


@move(3)
def pay_in(dice):
    return partial(research.pay_into_treasury, player=member(dice), credits=dice.choice([1, 3_000, 8_000]))


@move(3)
def queue_research(dice):
    projects = current_season().rules.research.projects
    begun = set(now_playing(Research).values_list("project", flat=True))
    project = dice.choice(sorted(key for key in projects if begun >= set(projects[key].requires)))
    return partial(research.queue_research, player=officer(dice), project=project)


@move(1)
def cancel_research(dice):
    run = one(dice, now_playing(Research, status__in=Research.PENDING))
    return partial(research.cancel_research, player=officer(dice, clan=run.clan_id), research=run)


@move(2)
def choose_perks(dice):
    perks = dice.sample(sorted(current_season().rules.perks), dice.choice([1, 1, 2]))
    doctrine = {"style": dice.choice(STYLES), "raids": dice.random() < 0.8, "keeps": dice.random() < 0.8}
    return partial(customise_commander, player=somebody(dice), perks=perks, **doctrine)


@move(6)
def enter_room(dice):
    player, in_person = somebody(dice), dice.random() < 0.5

    def open_the_site_and_enter():
        room.enter_room(player=player, autopilot=not in_person, mercenary=dice.random() < 0.7)
        presence.mark_seen(player.pk)

    return open_the_site_and_enter


@move(1)
def leave_room(dice):
    return partial(room.leave_room, player=one(dice, now_playing(RoomEntry)).player)


@move(1)
def start_practice(dice):
    against = dice.choice([{"level": "recruit"}, {"opponent": somebody(dice)}])
    return partial(practice.start_practice, player=somebody(dice), planet=dice.choice([None, planet(dice)]), **against)


@move(2)
def change_seat(dice):
    chosen = seat(dice)
    return partial(seats.set_autopilot, player=chosen.player, battle=chosen.battle, autopilot=not chosen.autopilot)


@move(4)
def give_orders(dice):
    chosen = seat(dice, autopilot=False)
    deployment = {"deploy": dice.choice(["a1", "b1", "c1", "e1"]), "lane": dice.randrange(3)}
    orders = dice.sample([deployment, {"upgrade": "income"}, {"raid": "all"}], dice.randint(1, 2))
    where = {"player": chosen.player, "battle": chosen.battle, "turn": chosen.battle.turn}
    return partial(moves.give_orders, **where, orders=orders, end_turn=dice.random() < 0.7)


@move(1)
def resign(dice):
    chosen = seat(dice)
    where = {"player": chosen.player, "battle": chosen.battle, "turn": chosen.battle.turn}
    return partial(moves.give_orders, **where, orders=[{"resign": True}], end_turn=False)


@move(3)
def report(dice):
    battle = running_battle(dice, refereed=True)
    destroyed = [structure.pk for structure in reportable_structures(battle) if dice.random() < 0.4]
    referee, winner = Player.objects.get(is_superuser=True), dice.choice(["attacker", "defender"])
    return partial(report_result, player=referee, battle=battle, winner=winner, destroyed=destroyed)


@move(1)
def call_off(dice):
    return partial(closing.call_off_battle, battle=running_battle(dice, season__isnull=False))


@move(1)
def finish_on_autopilot(dice):
    return partial(seats.finish_on_autopilot, battle=running_battle(dice, refereed=False))


@move(6)
def turn(dice):
    """Its battles stay running until `work` comes up."""
    return turns.run_turn_now


@move(5)
def work(dice):
    return run_due_jobs


@move(4)
def wait(dice):
    seconds = dice.choice([5, 31, TURN_SECONDS, TURN_SECONDS, 4_000, 86_400])
    return partial(clock._source.advance, seconds=seconds)


@move(1)
def change_timetable(dice):
    return partial(lifecycle.change_timetable, timetable=Timetable(every_seconds=dice.choice([30, TURN_SECONDS, 600])))


@move(0.7)
def pause(dice):
    return lifecycle.pause_season


@move(0)
def resume(dice):
    return lifecycle.resume_season


@move(0.7)
def ban(dice):
    return partial(accounts.ban_player, player=somebody(dice))


@move(1)
def unban(dice):
    return partial(accounts.unban_player, player=one(dice, Player.objects.filter(closure="banned")))


@move(0.7)
def delete_account(dice):
    busy = Q(seats__engaged=True) | Q(pk__in=now_playing(Wallet, escrow__gt=0).values("player"))
    preferred = Player.objects.filter(busy).distinct()
    return partial(accounts.delete_account, player=one(dice, preferred) if preferred else somebody(dice))


@move(0.2)
def end_season(dice):
    return lifecycle.end_season


@move(0)
def next_season(dice):
    rules, timetable = merged(season_rules(referee=dice.random() < 0.5)), Timetable(every_seconds=TURN_SECONDS)
    return partial(create_season, galaxy=galaxy(), rules=rules, timetable=timetable, seed=dice.randrange(1000))


@move(0)
def start_season(dice):
    return lifecycle.start_season


# What the organiser soon does about a season that is not running.
WAY_ON = {"paused": resume, "ended": next_season, "preparing": start_season}
