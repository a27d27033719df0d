"""All of a player's items, in order."""

from briefing.todo import answers, fighting, unused
from briefing.todo.items import Todo, TodoKind
from briefing.todo.matches import matches_waiting
from campaign.plans.reading import Plans
from campaign.selectors.ships import ShipChecks
from clans.models import Player
from core.models import Season

_ORDER = {kind: place for place, kind in enumerate(TodoKind)}


def todo_list(season: Season | None, player: Player, plans: Plans | None = None) -> list[Todo]:
    """By deadline, and then those that have none. A caller that has read the player's plans passes them."""
    items = list(answers.awaited(season, player))
    if season and season.status == Season.Status.RUNNING:
        plans = plans or Plans(ShipChecks(season, player))
        items += (matches_waiting if season.rules.fought_elsewhere else fighting.own_battle)(season, player)
        if player.clan_id:
            joinable = list(fighting.attacks_to_join(plans))
            items += [*joinable, *fighting.threats(plans), *fighting.fleets_without_their_player(season, player)]
            items += [*unused.idle_research(season, player), *unused.ruins(plans), *unused.idle_credits(plans)]
            items += [] if joinable else unused.idle_ships(plans)
    return sorted(items, key=lambda it: (it.due is None, it.due.timestamp() if it.due else 0, _ORDER[it.kind]))
