"""An AI clan's treaties. It keeps one partner and one research partner, and has neither with a runaway leader."""

from collections.abc import Sequence

from campaign.services.treaties import accept_treaty, end_treaty, offer_treaty
from clans.diplomacy import PARTNERSHIPS
from clans.models import Treaty
from clans.selectors.treaties import involving, offers_waiting, open_treaties
from clans.treaty_terms import NO_TERMS
from seasons.ai import bargaining
from seasons.ai.ai_clan import AiClan

Kind = Treaty.Kind


def answer_offers(ai_clan: AiClan) -> None:
    for offer in offers_waiting(ai_clan.season, ai_clan.clan.pk):
        if ai_clan.officer and not _accept_or_counter(ai_clan, offer):
            ai_clan.attempt(end_treaty, player=ai_clan.officer, treaty=offer)


def _accept_or_counter(ai_clan: AiClan, offer: Treaty) -> bool:
    other, officer = offer.proposer_id, ai_clan.officer
    if not _has_room(ai_clan, other, offer.kind, _treaties(ai_clan)):
        return False
    price = bargaining.asking_price(ai_clan, wanted=_suits(ai_clan, other, offer.kind))
    if bargaining.worth(offer) >= price:
        affordable = ai_clan.fill_treasury(offer.terms.mirrored().due_on_signing())
        return affordable and ai_clan.attempt(accept_treaty, player=officer, treaty=offer)
    # An offer without terms is no bid, and is simply declined.
    if offer.terms == NO_TERMS or _is_ai(ai_clan, other):
        return False
    terms = bargaining.counter_terms(offer, price)
    return ai_clan.attempt(offer_treaty, player=officer, clan=offer.proposer, kind=offer.kind, terms=terms)


def take_initiative(ai_clan: AiClan) -> None:
    """At most one diplomatic move a turn."""
    board, temperament = ai_clan.board, ai_clan.temperament
    runaway = board.runaway if ai_clan.is_foe(board.runaway) else None
    if ai_clan.officer is None:
        return
    if runaway and runaway not in board.relations.enemies(ai_clan.clan.pk):
        _propose(ai_clan, runaway, Kind.WAR)
    elif obstacle := _partner_in_the_way(ai_clan):
        _propose(ai_clan, obstacle, Kind.WAR)
    elif ai_clan.feels_like(temperament.warring):
        _pick_a_fight(ai_clan)
    elif ai_clan.feels_like(temperament.talking):
        _talk(ai_clan)


def _partner_in_the_way(ai_clan: AiClan) -> int | None:
    """One who holds the last artefact world that the clan needs, and to whom it is not bound for a term."""
    board, partners = ai_clan.board, ai_clan.board.relations.partners(ai_clan.clan.pk)
    holders = (planet.clan_id for planet in board.artefacts if ai_clan.nearly_there and planet.clan_id in partners)
    return next((clan for clan in holders if clan and not _has_given_its_word(ai_clan, clan)), None)


def _wants(ai_clan: AiClan, other: int, kind: str, treaties: Sequence[Treaty]) -> bool:
    return _suits(ai_clan, other, kind) and _has_room(ai_clan, other, kind, treaties)


def _suits(ai_clan: AiClan, other: int, kind: str) -> bool:
    """A common enemy makes even a conqueror sign, and a newcomer is no threat."""
    board = ai_clan.board
    return (
        kind in (Kind.PEACE, *ai_clan.temperament.treaties) or ai_clan.is_foe(board.runaway) or board.is_newcomer(other)
    )


def _has_room(ai_clan: AiClan, other: int, kind: str, treaties: Sequence[Treaty]) -> bool:
    """What no price changes."""
    board = ai_clan.board
    if other == board.runaway:
        return False
    if kind == Kind.PEACE:
        return True
    alike = PARTNERSHIPS if kind in PARTNERSHIPS else (kind,)
    bound_to = {t.other_than(ai_clan.clan.pk).pk for t in treaties if t.kind in alike and not t.is_offer}
    # One place is kept for people, whom AI clans would otherwise always beat to it.
    rivals_for_the_place = {clan for clan in bound_to - {other} if _is_ai(ai_clan, clan) == _is_ai(ai_clan, other)}
    somebody_left_to_fight = kind == Kind.RESEARCH or len(bound_to | {other}) < len(board.clans) - 1
    return not rivals_for_the_place and somebody_left_to_fight


def _talk(ai_clan: AiClan) -> None:
    """Turn to one clan: seek peace with it, tire of a treaty with it, or offer one."""
    treaties = _treaties(ai_clan)
    others = [
        clan for clan in ai_clan.board.clans if clan != ai_clan.clan.pk and ai_clan.board.victory_progress.planets[clan]
    ]
    if not others:
        return
    other = ai_clan.chance.choice(others)
    between = [treaty for treaty in treaties if other in treaty.clan_ids]
    if not between:
        kind = ai_clan.chance.choice(ai_clan.temperament.treaties)
        if _wants(ai_clan, other, kind, treaties):
            _propose(ai_clan, other, kind)
    elif between[-1].kind == Kind.WAR:
        if _wants(ai_clan, other, Kind.PEACE, treaties):
            _propose(ai_clan, other, Kind.PEACE)
    elif between[-1].status != Treaty.Status.ENDING and not _has_given_its_word(ai_clan, other):
        ai_clan.attempt(end_treaty, player=ai_clan.officer, treaty=between[-1])


def _pick_a_fight(ai_clan: AiClan) -> None:
    """Declare war on the largest neighbour, unless there is a war already."""
    board = ai_clan.board
    neighbours = [
        other.clan_id
        for planet in ai_clan.planets
        for other in board.neighbours[planet.pk]
        if other.clan_id and other.clan_id != ai_clan.clan.pk and not board.is_newcomer(other.clan_id)
    ]
    if neighbours and not board.relations.enemies(ai_clan.clan.pk):
        _propose(ai_clan, max(neighbours, key=lambda clan: board.victory_progress.planets[clan]), Kind.WAR)


def _propose(ai_clan: AiClan, other: int, kind: str) -> None:
    if clan := ai_clan.board.clans.get(other):
        if kind == Kind.WAR and other != ai_clan.board.runaway and _has_given_its_word(ai_clan, other):
            return
        terms = NO_TERMS if clan.is_ai or kind == Kind.WAR else bargaining.opening_terms(ai_clan, other, kind)
        ai_clan.attempt(offer_treaty, player=ai_clan.officer, clan=clan, kind=kind, terms=terms)


def _has_given_its_word(ai_clan: AiClan, other: int) -> bool:
    """It breaks a treaty only to stop a runaway leader."""
    signed = (treaty for treaty in _treaties(ai_clan) if other in treaty.clan_ids and not treaty.is_offer)
    return any(treaty.binds_beyond(ai_clan.season.turn + 1) for treaty in signed)


def _treaties(ai_clan: AiClan) -> list[Treaty]:
    return list(open_treaties(ai_clan.season).filter(involving(ai_clan.clan.pk)))


def _is_ai(ai_clan: AiClan, clan_id: int) -> bool:
    return clan_id in ai_clan.board.clans and ai_clan.board.clans[clan_id].is_ai
