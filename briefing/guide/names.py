"""Names for guests' clans."""

from itertools import count, product

from clans.models import Clan
from core.chance import stream
from core.text.names import name_key

_FIRST = ("Amber", "Bright", "Comet", "Dawn", "Ember", "Far", "Halo", "Ion", "Lunar", "Nova", "Polar", "Quasar")
_SECOND = ("Drifters", "Foragers", "Heralds", "Lancers", "Nomads", "Pioneers", "Rangers", "Settlers", "Voyagers")


def free_clan_name(seed: int) -> tuple[str, str]:
    """A name and a tag that no clan has. Once every pair of words is taken, they are numbered."""
    taken = {key for keys in Clan.objects.values_list("name_key", "tag_key") for key in keys}
    pairs = list(product(_FIRST, _SECOND))
    stream(seed, "guest clan", len(taken)).shuffle(pairs)
    candidates = (
        (f"{first} {second} {number or ''}".strip(), f"{first[0]}{second[0]}{number or second[1]}".upper())
        for number in count()
        for first, second in pairs
    )
    return next(candidate for candidate in candidates if taken.isdisjoint(map(name_key, candidate)))
