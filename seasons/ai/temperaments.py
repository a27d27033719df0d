"""The numbers by which AI clans behave."""

import tomllib
from functools import cache
from pathlib import Path

from core.ruleset.values import Count, Factor, Key, Number, Positive, Section, Share


class Conduct(Section):
    """What all temperaments have in common."""

    truce_turns: Count
    home_influence: Positive
    works_a_turn: Positive
    open_orders: Positive
    order_points: Positive
    takeover_margin: Count
    deals_a_turn: Positive
    trading_share: Share
    dealers_stock: Count
    clans_a_mercenary: Positive
    safe_lead: Count
    battle_gain: Positive
    runaway_ratio: Factor
    runaway_share: Share
    alarming_share: Share
    treaty_price: Count
    treaty_spending: Count
    offered_treaty_turns: Positive
    open_treaty_turns: Positive
    grudge: Factor
    zeal: Factor
    gates_for_a_quest: Count
    devotion: Share
    surprise: Share
    plundering: Share
    replanning: Share
    early_envy: Number
    late_envy: Number


class Temperament(Section):
    description: str
    doctrine: Key
    raids: bool
    keeps: bool
    perks: tuple[Key, ...]
    aggression: Factor
    ambition: Factor
    calling: Share
    senders: Positive
    mercenaries: Count = 0
    scheming: Share
    engaging: Share
    bombing: Share
    trading: Share
    talking: Share
    warring: Share
    treaties: tuple[Key, ...]
    appetite: dict[Key, Factor]


class _Behaviour(Section):
    conduct: Conduct
    temperaments: dict[Key, Temperament]


def conduct() -> Conduct:
    return _behaviour().conduct


def temperaments() -> dict[str, Temperament]:
    return _behaviour().temperaments


@cache
def _behaviour() -> _Behaviour:
    return _Behaviour.model_validate(tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")))
