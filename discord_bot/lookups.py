"""From what was typed or picked in Discord to a planet, an attack or a match."""

from django.utils.translation import gettext as _

from battles.matches.models import Match
from battles.matches.selectors.listing import open_matches
from briefing.todo import Todo, TodoKind, todo_list
from campaign.models import Planet, ScheduledAttack
from clans.models import Player
from core.actions.current_season import current_season, require_season
from core.actions.refusals import Missing
from core.text.names import name_key
from core.text.numbers import is_id

# A completion's value. Anything else is a name that was typed.
PICKED = "id:"


def picked_ids(value: str) -> list[int]:
    numbers = value.removeprefix(PICKED).split(":") if value.startswith(PICKED) else []
    return list(map(int, numbers)) if all(map(is_id, numbers)) else []


def planets_named(typed: str) -> list[tuple[int, str]]:
    """Those whose name holds the text: the same name first, then those that begin with it."""
    wanted, season = name_key(typed), current_season()
    names = [(name_key(name), pk, name) for pk, name in season.planets.values_list("pk", "name")] if season else []
    found = sorted(
        (key != wanted, not key.startswith(wanted), key, pk, name) for key, pk, name in names if wanted in key
    )
    return [(pk, name) for *_order, pk, name in found]


def find_planet(value: str) -> Planet:
    ids = picked_ids(value) or [pk for pk, name in planets_named(value) if name_key(name) == name_key(value)]
    planet = require_season().planets.filter(pk__in=ids).first() if len(ids) == 1 else None
    if planet is None:
        raise Missing(
            "not_found", _("Pick the planet from the list: “%(name)s” does not name exactly one."), name=value
        )
    return planet


def attacks_to_join(player: Player) -> list[ScheduledAttack]:
    return attacks_among(todo_list(current_season(), player))


def attacks_among(items: list[Todo]) -> list[ScheduledAttack]:
    ids = [item.attack for item in items if item.kind == TodoKind.JOIN_ATTACK]
    return list(ScheduledAttack.objects.filter(pk__in=ids).select_related("planet").order_by("at", "pk"))


def find_attack(player: Player, value: str) -> ScheduledAttack:
    """A planet's name means the next attack on it."""
    ids = picked_ids(value)
    for attack in attacks_to_join(player):
        if [attack.pk] == ids or name_key(attack.planet.name) == name_key(value):
            return attack
    raise Missing("not_found", _("You can join no such attack. Pick one from the list."))


def current_matches() -> list[Match]:
    return list(open_matches(season)) if (season := current_season()) else []


def own_matches(player: Player) -> list[Match]:
    return [match for match in current_matches() if match.side_of(player)]


def find_match(player: Player, value: str) -> Match:
    ids = picked_ids(value)
    for match in own_matches(player):
        if [match.pk] == ids[:1] or name_key(match.battle.name) == name_key(value):
            return match
    raise Missing("not_found", _("You are in no such open match. Pick one from the list."))
