"""Which structures a commander's units shoot at."""

from battles.engine.state import DEFENDER, Commander, RaidMode, State, Structure

RAID_MODES: tuple[RaidMode, ...] = ("off", "enemy", "all")


def holds(commander: Commander, structure: Structure) -> bool:
    clan = commander.setup.clan
    return structure.captor == commander.index or (clan is not None and structure.holder == clan)


def spares(state: State, commander: Commander, structure: Structure) -> bool:
    """Whether raiding `enemy` leaves it alone. What no clan holds belongs to its captor's side, or to the defenders."""
    if structure.holder is None:
        return commander.side == (DEFENDER if structure.captor is None else state.commanders[structure.captor].side)
    return structure.holder == commander.setup.clan or structure.holder in commander.setup.spared_clans


def prey(state: State, commander: Commander, lane: int) -> list[int]:
    """The fields of a lane whose structures are targets for this commander's units."""
    if commander.raid == "off":
        return []
    return [
        field
        for field, structure in state.sites[lane].items()
        if structure.health > 0
        and not structure.pending
        and (commander.raid == "all" or not spares(state, commander, structure))
    ]
