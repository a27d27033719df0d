"""All that a result can change and that neither the ledger nor the seats keep: on its planet and across its links."""

from typing import Any

from battles.matches.models import Match
from campaign.models import Influence, Planet, Structure
from campaign.selectors.links import link_pairs
from clans.models import Player
from core.models import Season

# By topic and then by id, as JSON keeps it.
Survey = dict[str, dict[str, Any]]


def planets_around(season: Season, match: Match) -> set[int]:
    planet = match.battle.planet_id or 0
    return {planet, *(end for link in link_pairs(season, [planet]) for end in link)}


def survey(season: Season, match: Match) -> Survey:
    around = planets_around(season, match)
    planets = Planet.objects.filter(pk__in=around).values_list("pk", "clan_id", "owner_id", "chickens")
    shadows = Influence.objects.filter(planet__in=around, shadow__gt=0).values_list("planet", "player", "shadow")
    players = Player.objects.filter(seats__battle=match.pk).values_list("pk", "past_probation")
    return {
        "control": {str(pk): [clan, owner] for pk, clan, owner, _chickens in planets},
        "chickens": {str(pk): chickens for pk, _clan, _owner, chickens in planets},
        "structures": {str(row["id"]): row for row in Structure.objects.filter(planet__in=around).values()},
        "shadows": {f"{planet} {player}": shadow for planet, player, shadow in shadows},
        "past_probation": {str(pk): passed for pk, passed in players},
    }


def differences(before: Survey, after: Survey) -> Survey:
    """For each thing that differs, `[before, after]`. None is a thing that is not there."""
    return {
        topic: {
            key: [old, new]
            for key in sorted({*before[topic], *after[topic]})
            if (old := before[topic].get(key)) != (new := after[topic].get(key))
        }
        for topic in before
    }
