"""How a planet has been defended, as anybody could count it from the replays."""

from collections import Counter
from dataclasses import dataclass

from battles.models import Battle
from battles.selectors.replays import log_of
from campaign.models import Planet
from core.ruleset.doctrines import MOST_FAVOURED_LINES

BATTLES_COUNTED = 3


@dataclass(frozen=True)
class Defence:
    """`lines` and `lane` come with their percentage of the defenders' deployments."""

    battle: Battle
    style: str
    lines: list[tuple[str, int]]
    lane: tuple[int, int]


def past_defences(planet: Planet, most: int = BATTLES_COUNTED) -> list[Defence]:
    """Newest first. A battle in which the defenders deployed nothing says nothing."""
    fought = Battle.objects.filter(planet=planet, status=Battle.Status.FINISHED, refereed=False)
    battles = fought.exclude(opposition=Battle.Opposition.CHICKENS).select_related("controlling_clan")
    latest = battles.defer("seed", "snapshot", "board", "shops", "outcome").prefetch_related("log").order_by("-pk")
    return [defence for battle in latest[:most] if (defence := _defence(battle))]


def _defence(battle: Battle) -> Defence | None:
    defenders = {i: it for i, it in enumerate(battle.setup_document["commanders"]) if it["side"] == "defender"}
    orders = (order for entry in log_of(battle) if entry["commander"] in defenders for order in entry["orders"])
    deployed = [order for order in orders if "deploy" in order]
    if not deployed:
        return None
    units = battle.rules.battle.units
    lines = Counter(units[order["deploy"]].line for order in deployed).most_common(MOST_FAVOURED_LINES)
    [(lane, in_lane)] = Counter(order["lane"] for order in deployed).most_common(1)
    [(style, _)] = Counter(it["doctrine"]["style"] for it in defenders.values()).most_common(1)
    shares = [(line, count * 100 // len(deployed)) for line, count in lines]
    return Defence(battle, style, shares, (lane, in_lane * 100 // len(deployed)))
