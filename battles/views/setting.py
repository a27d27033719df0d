"""What the board's scripts need to know that does not change during a battle."""

from typing import Any

from django.utils.translation import gettext as _

from battles.models import Battle
from battles.views.teams import Commander
from battles.views.words import DAMAGE_TYPES, END_REASONS, side_names
from clans.models import Player
from core.ruleset.battle import BattleRules
from core.ruleset.towers import TowerType
from core.ruleset.units import Fighter
from core.templatetags.ui import text


def setting_of(battle: Battle, commanders: list[Commander], viewer: Player | None) -> dict[str, Any]:
    rules, planet_map = battle.rules.battle, battle.map
    types = battle.rules.structure_types
    technologies = {type_.unit: text(type_.name) for type_ in types.values() if type_.unit}
    own = battle.commanders_of(viewer.pk) if viewer else []
    return {
        "id": battle.pk,
        "practice": battle.is_practice,
        "guided": battle.guided,
        "lanes": planet_map.lanes,
        "length": planet_map.length,
        "biome": planet_map.biome,
        "look": planet_map.look,
        "chickens": battle.opposition == Battle.Opposition.CHICKENS,
        "queen": rules.chickens.queen,
        "kill_reward": rules.kill_reward,
        "siege_damage": rules.siege_damage,
        "counter_percent": rules.counter_percent,
        "sides": side_names(battle),
        "commanders": [
            {"index": each.index, "side": each.side, "name": each.name, "own": each.index in own} for each in commanders
        ],
        "units": {key: _fighter(creature) for key, creature in rules.chickens.creatures.items()}
        | {
            key: _fighter(unit)
            | {"matchups": _matchups(rules, key)}
            | {"tier": unit.tier, "technology": technologies.get(key, text(unit.name))}
            for key, unit in rules.units.items()
        },
        "structures": {key: text(type_.name) for key, type_ in types.items()},
        "capture_rates": {
            kind: each.capture.rate for kind, each in rules.structures.items() if rules.capture and each.capture
        },
        "towers": {key: _named(tower) for key, tower in rules.towers.items()},
        "abilities": {key: f"{text(it.name)}: {text(it.description)}" for key, it in rules.abilities.items()},
        "damage_types": DAMAGE_TYPES,
        "reasons": END_REASONS,
    }


def _fighter(fighter: Fighter) -> dict[str, Any]:
    return _named(fighter) | {"resistance": fighter.resistance}


def _matchups(rules: BattleRules, kind: str) -> str:
    """Lines go by the names of their first units."""
    line = rules.units[kind].line
    prey = ", ".join(text(unit.name) for unit in rules.countered(kind))
    hunters = [key for key in rules.open_units() if any(unit.line == line for unit in rules.countered(key))]
    sentences = (
        (_("Strong against: %(lines)s."), prey),
        (_("Weak against: %(lines)s."), ", ".join(text(rules.units[key].name) for key in hunters)),
    )
    return " ".join(sentence % {"lines": lines} for sentence, lines in sentences if lines)


def _named(thing: Fighter | TowerType) -> dict[str, Any]:
    return {"name": text(thing.name), "description": text(thing.description)}
