"""A season in which no client runs out of credits, ships or land, and nobody wins."""

from accounts.services.tokens import issue_token
from campaign.galaxy import generate_galaxy
from campaign.models import Planet
from clans.models import Player
from core.ruleset import merged
from core.ruleset.timetable import Timetable
from seasons.creation import create_season
from seasons.homes import grant_influence
from seasons.lifecycle import start_season
from tests.crash.clients import Account
from tests.support.world import make_clan, under_gate

CLANS = 5
TURN_SECONDS = 3
HOME_INFLUENCE = 10**6
RULES = {
    "start": {"credits": 10**8, "ships": 10**4},
    "market": {"max_open_orders": 10**4},
    "autohost": {"battles_per_turn": 3},
    "battle": {"turn_limit": 30, "turn_seconds": 10},
    "victory": {"domination": {"enabled": False}, "ascension": {"enabled": False}, "last_turn": {"turn": 10**4}},
}


def set_scene(*, players, seed):
    """Start the season, and return an account for each client."""
    rules = merged(RULES)
    galaxy = generate_galaxy(planets=2 * players + 10, seed=seed, rules=rules)
    create_season(galaxy=galaxy, rules=rules, timetable=Timetable(every_seconds=TURN_SECONDS), seed=seed)
    clans = [make_clan(f"Clan {number}") for number in range(CLANS)]
    people = [
        Player.objects.create_user(
            f"client{number}",
            clan=clans[number % CLANS],
            role=Player.Role.FOUNDER if number < CLANS else Player.Role.MEMBER,
        )
        for number in range(players)
    ]
    start_season()
    homes = list(Planet.objects.filter(artefact=False, chickens=False).order_by("number"))[:players]
    accounts = []
    for player, home in zip(people, homes, strict=True):
        under_gate(lambda season, player=player, home=home: grant_influence(season, player, home, HOME_INFLUENCE))
        accounts.append(Account(player.pk, player.clan_id, home.pk, issue_token(player=player)[1]))
    return accounts
