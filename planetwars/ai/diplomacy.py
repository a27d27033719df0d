"""An AI clan's treaties. It keeps one partner and one research partner, and has neither with a runaway leader."""

from collections.abc import Sequence

from clans.diplomacy import PARTNERSHIPS
from clans.models import Treaty
from clans.selectors.treaties import involving, offers_waiting, open_treaties
from clans.services.treaties import accept_treaty, end_treaty, offer_treaty
from planetwars.ai.council import Council

Kind = Treaty.Kind


def answer_offers(council: Council) -> None:
    for offer in offers_waiting(council.season, council.clan.pk):
        welcome = _wants(council, offer.proposer_id, offer.kind, _treaties(council))
        if council.officer:
            council.attempt(accept_treaty if welcome else end_treaty, player=council.officer, treaty=offer)


def take_initiative(council: Council) -> None:
    """At most one diplomatic move a turn."""
    board, temperament = council.board, council.temperament
    runaway = board.runaway if council.is_foe(board.runaway) else None
    if council.officer is None:
        return
    if runaway and runaway not in board.relations.enemies(council.clan.pk):
        _propose(council, runaway, Kind.WAR)
    elif council.feels_like(temperament.warring):
        _pick_a_fight(council)
    elif council.feels_like(temperament.talking):
        _talk(council)


def _wants(council: Council, other: int, kind: str, treaties: Sequence[Treaty]) -> bool:
    board = council.board
    if other == board.runaway:
        return False
    if kind == Kind.PEACE:
        return True
    # A common enemy makes even a conqueror sign, and a newcomer is no threat.
    if kind not in council.temperament.treaties and not council.is_foe(board.runaway) and not board.is_newcomer(other):
        return False
    alike = PARTNERSHIPS if kind in PARTNERSHIPS else (kind,)
    bound_to = {t.other_than(council.clan.pk).pk for t in treaties if t.kind in alike and not t.is_offer}
    # One place is kept for people, whom AI clans would otherwise always beat to it.
    rivals_for_the_place = {clan for clan in bound_to - {other} if _is_ai(council, clan) == _is_ai(council, other)}
    somebody_left_to_fight = kind == Kind.RESEARCH or len(bound_to | {other}) < len(board.clans) - 1
    return not rivals_for_the_place and somebody_left_to_fight


def _talk(council: Council) -> None:
    """Turn to one clan: seek peace with it, tire of a treaty with it, or offer one."""
    treaties = _treaties(council)
    others = [clan for clan in council.board.clans if clan != council.clan.pk and council.board.race.planets[clan]]
    if not others:
        return
    other = council.chance.choice(others)
    between = [treaty for treaty in treaties if other in treaty.clan_ids]
    if not between:
        kind = council.chance.choice(council.temperament.treaties)
        if _wants(council, other, kind, treaties):
            _propose(council, other, kind)
    elif between[-1].kind == Kind.WAR:
        if _wants(council, other, Kind.PEACE, treaties):
            _propose(council, other, Kind.PEACE)
    elif between[-1].status != Treaty.Status.ENDING:
        council.attempt(end_treaty, player=council.officer, treaty=between[-1])


def _pick_a_fight(council: Council) -> None:
    """Declare war on the largest neighbour, unless there is a war already."""
    board = council.board
    neighbours = [
        other.clan_id
        for planet in council.planets
        for other in board.neighbours[planet.pk]
        if other.clan_id and other.clan_id != council.clan.pk and not board.is_newcomer(other.clan_id)
    ]
    if neighbours and not board.relations.enemies(council.clan.pk):
        _propose(council, max(neighbours, key=lambda clan: board.race.planets[clan]), Kind.WAR)


def _propose(council: Council, other: int, kind: str) -> None:
    if clan := council.board.clans.get(other):
        council.attempt(offer_treaty, player=council.officer, clan=clan, kind=kind)


def _treaties(council: Council) -> list[Treaty]:
    return list(open_treaties(council.season).filter(involving(council.clan.pk)))


def _is_ai(council: Council, clan_id: int) -> bool:
    return clan_id in council.board.clans and council.board.clans[clan_id].is_ai
