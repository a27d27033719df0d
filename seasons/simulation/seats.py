"""How the autohost seated a season, read from its stored battles rather than from the planner."""

from collections import Counter

from battles.models import Battle, Seat
from core.models import Season


def garrison_battles(season: Season) -> list[tuple[int, int]]:
    """The turn and the controlling clan of each battle that a garrison fought."""
    battles = Battle.objects.filter(season=season, opposition=Battle.Opposition.MILITIA, controlling_clan__isnull=False)
    return list(battles.values_list("season_turn", "controlling_clan"))


def garrisons_beside_optional_seats(season: Season) -> int:
    """Garrison battles in whose turn a clan mate took a seat without ships, other than as a first defender."""
    shipless = Seat.objects.filter(battle__season=season, ships=0).order_by()
    seats = Counter(shipless.values_list("battle__season_turn", "clan", "battle", "battle__controlling_clan", "side"))
    optional = {
        (turn, clan)
        for (turn, clan, _battle, controller, side), count in seats.items()
        if count > 1 or (clan, side) != (controller, "defender")
    }
    return sum(battle in optional for battle in garrison_battles(season))
