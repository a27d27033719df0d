"""Seasons in which players line up and report, and matches at each stage."""

from django.contrib.auth.models import Permission

from battles.matches.models import Match
from battles.matches.services.line_ups import sign_up
from battles.matches.services.opening import begin_matches
from battles.matches.services.reports import confirm_report, dispute_report, report_result
from battles.models import Battle
from campaign.models import Fleet, Influence, Planet, Structure, Wallet
from campaign.services.ships import send_ships
from clans.models import Player
from core.actions.jobs import run_due_jobs
from core.models import Season, StoredRuleset
from core.ruleset import merged
from notifications.inbox import notifications_of
from seasons.turns import run_turn_now
from tests.support.world import api_client, fresh, make_player, under_gate

LEAGUE = {"autohost": {"referee": True}, "matches": {"line_ups": "players", "reports": "players"}}


def league(**changes):
    """The rules of `LEAGUE`, with more keys in its tables."""
    return {table: LEAGUE.get(table, {}) | changes.get(table, {}) for table in LEAGUE | changes}


def make_referee(name="referee", clan=None):
    referee = make_player(name, clan)
    referee.user_permissions.add(Permission.objects.get(codename="report_battle"))
    return referee


def attack(world, *players, planet="Alpha", ships=3):
    for player in players:
        send_ships(player=player, planet=world.planet(planet), ships=ships)
    run_turn_now()
    return Battle.objects.get(planet=world.planet(planet), status="running")


def duel(world, held=100):
    """Ada attacks Cy's Alpha, and Cy defends it."""
    world.give_influence(world.cy, "Alpha", held)
    battle = attack(world, world.ada)
    sign_up(player=world.cy, battle=battle)
    return battle


def reported(world):
    battle = duel(world)
    report_result(player=world.ada, battle=battle, winner="attacker")
    return battle


def disputed(world):
    battle = reported(world)
    dispute_report(player=world.cy, battle=battle, reason="We never played")
    return battle


def won(world):
    battle = reported(world)
    confirm_report(player=world.cy, battle=battle)
    return battle


def league_match(world, attacker, planet, **keys):
    """One match by a league's rules in a season that has others, as after a change of rules."""
    season, rules = world.season, merged(league(matches=keys), world.season.rules)
    send_ships(player=attacker, planet=planet, ships=1)
    Season.objects.filter(pk=season.pk).update(ruleset=StoredRuleset.keep(rules))
    (battle,), _pairing = under_gate(begin_matches)
    Season.objects.filter(pk=season.pk).update(ruleset=season.ruleset_id)
    return battle


def match_of(battle):
    return Match.objects.get(pk=battle.pk)


def state(battle):
    match = match_of(battle)
    return match.stage, match.result


def wait(time, **span):
    time.advance(**span)
    run_due_jobs()


def post(player, battle, route, /, **body):
    return api_client(player).post(f"/api/v1/battles/{battle.pk}/{route}/", body)


def refused(response):
    return response.status_code, response.json().get("code")


def told(player):
    """The kinds of the player's notifications about matches, oldest first."""
    kinds = (
        notifications_of(fresh(player)).filter(event__kind__startswith="match_").values_list("event__kind", flat=True)
    )
    return [kind.removeprefix("match_") for kind in reversed(kinds)]


def everything():
    """Balances, ratings, structures and control, without the ids of rows that come and go."""
    return {
        "players": list(Player.objects.order_by("pk").values_list("xp", "rating", "battles_fought", "past_probation")),
        "wallets": sorted(Wallet.objects.values_list("player", "credits", "ships", "ships_set_aside")),
        "fleets": sorted(Fleet.objects.values_list("planet", "player", "ships", "gate_ships", "arrived_turn")),
        "influence": sorted(
            Influence.objects.exclude(points=0, shadow=0).values_list("planet", "player", "clan", "points", "shadow")
        ),
        "planets": list(Planet.objects.order_by("pk").values_list("clan", "owner", "chickens", "battle_id")),
        "structures": list(Structure.objects.order_by("pk").values()),
    }
