"""An AI's hands for one turn."""

from battles.engine.orders import obey
from battles.engine.purchases import Upgrade, buy_upgrade, deploy
from battles.engine.state import Commander, Json, State

_MULTIPLIER, _INCREMENT, _MASK = 6364136223846793005, 1442695040888963407, 2**64 - 1


class Pilot:
    """Gives orders under the same rules as a person, and writes them down for the log."""

    __slots__ = ("_whim", "commander", "orders", "state")

    def __init__(self, state: State, commander: Commander) -> None:
        self.state = state
        self.commander = commander
        self.orders: list[Json] = []
        mixed = (state.whim + state.turn * 64 + commander.index) * _MULTIPLIER & _MASK
        self._whim = mixed ^ mixed >> 29

    def deploy(self, kind: str, lane: int) -> None:
        deploy(self.state, self.commander, kind, lane)
        self.orders.append({"deploy": kind, "lane": lane})

    def upgrade(self, upgrade: Upgrade) -> None:
        buy_upgrade(self.state, self.commander, upgrade)
        self.orders.append({"upgrade": upgrade})

    def order(self, order: Json) -> None:
        obey(self.state, self.commander, order)
        self.orders.append(order)

    def whim(self) -> float:
        """From 0 up to 1. A generator of our own, since seeding `random` each turn costs more than the turn."""
        self._whim = self._whim * _MULTIPLIER + _INCREMENT & _MASK
        return (self._whim >> 40) / 2**24
