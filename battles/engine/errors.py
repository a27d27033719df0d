"""Why the engine refuses something."""

from typing import Any

# The codes are stable: the site translates by code, and fills in the same parameters.
CAUSES = {
    "malformed_orders": "Orders must be a list.",
    "too_many_orders": "At most %(limit)s orders can be given at once.",
    "malformed_order": "An order is one of deploy (with a lane), upgrade, raid, keep, raze and resign.",
    "unknown_commander": "This battle has no such commander.",
    "battle_over": "The battle is over.",
    "not_your_turn": "It is the other side's turn.",
    "turn_ended": "This commander has already ended the turn.",
    "unknown_unit": "There is no such unit.",
    "unit_locked": "This commander has not unlocked %(unit)s.",
    "unknown_lane": "The lane must be a whole number from 0 to %(last)s.",
    "field_occupied": "The base field of lane %(lane)s is not free.",
    "not_enough_gold": "That costs %(price)s gold; the commander has %(gold)s.",
    "unknown_upgrade": "An upgrade is income, damage or health.",
    "swarm_cannot_upgrade": "The swarm buys no upgrades.",
    "unknown_raid_mode": "Raiding is off, enemy or all.",
    "unknown_capture": "This commander has no such capture to decide on.",
}


class IllegalOrder(Exception):
    """An order that the rules do not allow. `index` is its place in the list, if one order is to blame."""

    def __init__(self, code: str, params: dict[str, Any] | None = None) -> None:
        super().__init__(code, params)
        self.code = code
        self.params = params or {}
        self.index: int | None = None

    @property
    def cause(self) -> str:
        return CAUSES[self.code] % self.params

    def __str__(self) -> str:
        return self.cause


class InvalidBattle(ValueError):
    """A set-up, log or script that does not fit the rules."""
