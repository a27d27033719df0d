"""What AI clans and their players are called."""

from collections.abc import Iterator
from itertools import count

from clans.models import Clan, Player
from core.text.names import name_key

MERCENARY_TAG = "MERC"
# Names and tags, in one row for each temperament.
_CLANS = (
    (("Iron Host", "IRN"), ("Ash Legion", "ASH"), ("Storm Banner", "STM")),
    (("Amber League", "AMB"), ("Salt Combine", "SLT"), ("Opal Exchange", "OPL")),
    (("Lantern Order", "LNT"), ("Prism Synod", "PRS"), ("Quiet Archive", "ARC")),
    (("Basalt Watch", "BSL"), ("Frost Bastion", "FRS"), ("Thorn Wall", "THN")),
    (("Rust Kites", "KIT"), ("Void Jackals", "JKL"), ("Night Tide", "TID")),
)
_CALLSIGNS = (
    "Kestrel", "Orrin", "Vesper", "Talus", "Nyx", "Corvin", "Sable", "Ilex", "Marrow", "Juno", "Drake", "Ember",
    "Halcyon", "Rook", "Tamsin", "Quill", "Brann", "Lyra", "Fathom", "Sorrel", "Garnet", "Wren", "Castor", "Ione",
    "Harrow", "Mirren", "Onyx", "Pell", "Rime", "Skerry", "Tarn", "Umber", "Vane", "Yarrow", "Zephyr", "Alder",
)  # fmt: skip


def free_clan_name(temperament_index: int) -> tuple[str, str]:
    """A name and a tag that no clan has or once had."""
    taken = list(Clan.objects.values_list("name_key", "tag_key"))
    names, tags = {name for name, _ in taken}, {tag for _, tag in taken}
    candidates = (
        (f"{name} {number}".strip(), f"{tag}{number}")
        for number in _numbering()
        for name, tag in _CLANS[temperament_index % len(_CLANS)]
    )
    return next((name, tag) for name, tag in candidates if name_key(name) not in names and name_key(tag) not in tags)


def free_player_name(tag: str) -> str:
    """People cannot choose a name with a middle dot, so none of theirs is taken away."""
    taken = set(Player.objects.filter(is_ai=True).values_list("username_key", flat=True))
    first = len(taken) % len(_CALLSIGNS)
    callsigns = [*_CALLSIGNS[first:], *_CALLSIGNS[:first]]
    candidates = (f"{callsign}{number}·{tag}" for number in _numbering() for callsign in callsigns)
    return next(name for name in candidates if name_key(name) not in taken)


def _numbering() -> Iterator[str]:
    yield ""
    yield from map(str, count(2))
