"""An AI's hands for one turn."""

from battles.engine.orders import MAX_ORDERS, obey
from battles.engine.purchases import Upgrade, buy_upgrade, deploy
from battles.engine.state import Commander, Json, State

_MULTIPLIER, _INCREMENT, _MASK = 6364136223846793005, 1442695040888963407, 2**64 - 1


class Pilot:
    """Gives orders under the same rules as a person, and writes them down for the log."""

    __slots__ = ("_whim", "commander", "mood", "orders", "state")

    def __init__(self, state: State, commander: Commander) -> None:
        self.state = state
        self.commander = commander
        self.orders: list[Json] = []
        # From -1 to 1, and the same all through a battle.
        self.mood = (state.whim >> commander.index * 3 & 255) / 127.5 - 1
        self._whim = self._mixed(state.turn)

    @property
    def exhausted(self) -> bool:
        """Whether to stop upgrading, so that the log's entry stays within the limit that people have."""
        return len(self.orders) >= MAX_ORDERS // 2

    def deploy(self, kind: str, lane: int) -> None:
        deploy(self.state, self.commander, kind, lane)
        self.orders.append({"deploy": kind, "lane": lane})

    def upgrade(self, upgrade: Upgrade) -> None:
        buy_upgrade(self.state, self.commander, upgrade)
        self.orders.append({"upgrade": upgrade})

    def order(self, order: Json) -> None:
        obey(self.state, self.commander, order)
        self.orders.append(order)

    def fancies(self) -> int:
        """Random bits that stay the same until the commander's next deployment."""
        return self._mixed(-1 - self.commander.deployed)

    def _mixed(self, ordinal: int) -> int:
        mixed = (self.state.whim + ordinal * 64 + self.commander.index) * _MULTIPLIER & _MASK
        return (mixed ^ mixed >> 29) * _MULTIPLIER & _MASK

    def whim(self) -> float:
        """From 0 up to 1. A generator of our own, since seeding `random` each turn costs more than the turn."""
        self._whim = self._whim * _MULTIPLIER + _INCREMENT & _MASK
        return (self._whim >> 40) / 2**24
