"""A clan's units and its standing with the deities."""

from itertools import groupby
from typing import Any

from django.http import HttpRequest

from campaign.models import Planet
from campaign.selectors.modifiers import deity_experience
from campaign.selectors.technology import Lab, Technologies
from clans.models import Clan
from core.models import Season
from core.ruleset.structures import technology_key


def clan_technologies(request: HttpRequest, season: Season, clan: Clan) -> dict[str, Any]:
    rules, technologies = season.rules, Technologies(season)
    sources: dict[str, Lab] = {}
    for lab in sorted(technologies.labs(clan.pk), key=lambda lab: (lab.clan_id != clan.pk, lab.captured)):
        sources.setdefault(lab.unit, lab)
    planets = Planet.objects.only("name").in_bulk({0, *(lab.planet_id for lab in sources.values())})
    clans = Clan.objects.in_bulk({clan.pk, *(lab.clan_id for lab in sources.values())})
    unlocked = technologies.unlocked_units(clan.pk)

    def cell(key: str) -> dict[str, Any]:
        lab, building = sources.get(key), rules.structure_types.get(technology_key(key))
        return {
            "key": key,
            "unit": rules.battle.units[key],
            "usable": key in unlocked,
            "price": building.level(1).price if building else None,
            "lab": lab,
            "planet": planets[lab.planet_id] if lab else None,
            "partner": clans[lab.clan_id] if lab and lab.clan_id != clan.pk else None,
        }

    units = rules.battle.units
    ordered = sorted(units, key=lambda key: (units[key].line, units[key].tier))
    return {
        "clan": clan,
        "lines": [[cell(key) for key in line] for _, line in groupby(ordered, key=lambda key: units[key].line)],
        "tiers": sorted({unit.tier for unit in units.values()}),
        "held": len(sources),
        "all": len(rules.technologies),
        "bonus": len(sources) * rules.influence.per_technology,
    }


def clan_deities(request: HttpRequest, season: Season, clan: Clan) -> dict[str, Any]:
    battle, experience = season.rules.battle, deity_experience(season, clan.pk)
    earned = battle.earned_boons(experience)
    deities = []
    for key, deity in battle.deities.items():
        boons = sorted(deity.boons.items(), key=lambda item: item[1].experience)
        deities.append(
            {
                "key": key,
                "deity": deity,
                "experience": experience.get(key, 0),
                "goal": next((boon.experience for name, boon in boons if name not in earned), None),
                "boons": [(boon, name in earned) for name, boon in boons],
                "towers": [tower for tower in battle.towers.values() if tower.deity == key],
            }
        )
    return {"clan": clan, "deities": deities}
