"""Which planets get a match at a turn, and who attacks, where players line up themselves."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from clans.relations import Relations
from core.chance import derive_seed
from core.ruleset.matches import MatchRules


class Sender(NamedTuple):
    player: int
    clan: int
    ships: int


class Siege(NamedTuple):
    """A planet at peace, and the fleets over it in their order of arrival."""

    planet: int
    number: int
    clan: int | None
    defence: int
    senders: Sequence[Sender]


class Attack(NamedTuple):
    planet: int
    clan: int
    players: list[int]


@dataclass
class Pairing:
    attacks: list[Attack] = field(default_factory=list)
    # Why each fleet, as (planet, player), does not get its match.
    wait_reasons: dict[tuple[int, int], str] = field(default_factory=dict)


def pair_attacks(
    sieges: Sequence[Siege], open_matches: Mapping[int, int], rules: MatchRules, relations: Relations, seed: int
) -> Pairing:
    """Most ships first, since a player who has ships at many planets may not have room for all their matches."""
    pairing, busy = Pairing(), Counter(open_matches)
    for siege in sorted(sieges, key=lambda it: (-_ships(it.senders), derive_seed(seed, "planet", it.number))):
        hostile = [sender for sender in siege.senders if not relations.friendly(sender.clan, siege.clan)]
        free = [sender for sender in hostile if busy[sender.player] < rules.open_matches]
        side = _strongest_side(free, relations)
        enough = _ships(side) >= max(1, siege.defence)
        team = side[: max(rules.team_sizes)] if enough else []
        for sender in hostile:
            if sender not in team:
                cause = "fighting" if sender not in free else "no_seat" if enough else "too_few_ships"
                pairing.wait_reasons[siege.planet, sender.player] = cause
        if team:
            pairing.attacks.append(Attack(siege.planet, team[0].clan, [sender.player for sender in team]))
            busy.update(sender.player for sender in team)
    return pairing


def _strongest_side(senders: Sequence[Sender], relations: Relations) -> list[Sender]:
    """The clan with most ships, the first to come among equals, and then its partners. Larger fleets go first."""
    ships: Counter[int] = Counter()
    for sender in senders:
        ships[sender.clan] += sender.ships
    clans: list[int] = []
    for clan, _count in ships.most_common():
        if not clans or (relations.friendly(clans[0], clan) and relations.enemies(clan).isdisjoint(clans)):
            clans.append(clan)
    return sorted((it for it in senders if it.clan in clans), key=lambda it: (it.clan != clans[0], -it.ships))


def _ships(senders: Sequence[Sender]) -> int:
    return sum(sender.ships for sender in senders)
