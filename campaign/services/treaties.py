"""Offering, signing and ending treaties, and war and peace."""

from collections.abc import Iterable, Sequence

from campaign.services import treaty_payments
from clans import events
from clans.diplomacy import PARTNERSHIPS, check_accept, check_end, check_offer, kinds_in_play
from clans.models import Clan, Player, Treaty
from clans.rights import require_clan
from clans.selectors.treaties import involving, open_between, open_treaties
from clans.texts import clean_text
from clans.treaty_terms import LONGEST_NOTE, NO_TERMS, Terms, require_valid_terms
from core.actions.current_season import require_season
from core.actions.gate import action
from core.actions.switches import require_enabled
from core.events import EventKind, record
from core.models import Season
from core.ruleset.values import Text
from core.text.languages import in_every_language

Kind, Status, Outcome = Treaty.Kind, Treaty.Status, Treaty.Outcome


@action
def offer_treaty(*, player: Player, clan: Clan, kind: str, terms: Terms = NO_TERMS, note: str = "") -> Treaty:
    """Make an offer or declare war. Offering what the other clan has offered accepts it; other terms replace theirs."""
    require_valid_terms(kind, terms)
    note = clean_text(LONGEST_NOTE, note)
    season, own_id = require_season(), require_clan(player)
    require_enabled(season.rules, "treaties")
    if kind == Kind.RESEARCH:
        require_enabled(season.rules, "research")
    between = open_between(season, own_id, clan.pk)
    check_offer(player, clan, kind, between)
    if crossing := next((treaty for treaty in between if treaty.is_offer and treaty.kind == kind), None):
        if crossing.terms == terms.mirrored():
            return accept_treaty(player=player, treaty=crossing)
        _close([crossing], Outcome.COUNTERED)
    treaty_payments.require_means(season, own_id, terms)
    treaty = Treaty.objects.create(
        season=season, proposer_id=own_id, recipient=clan, kind=kind, note=note, **terms._asdict()
    )
    if kind == Kind.WAR:
        _declare_war(treaty, between)
    else:
        record(events.TREATY_OFFERED, to_clan=clan.pk, about=[clan], clan=treaty.proposer, treaty=_name(treaty))
        record(
            events.OFFER_SENT, to_clan=own_id, about=[treaty.proposer], player=player, other=clan, treaty=_name(treaty)
        )
    return treaty


@action
def accept_treaty(*, player: Player, treaty: Treaty) -> Treaty:
    """What both clans agree on holds at once, also when it takes the place of another treaty."""
    check_accept(player, treaty)
    others = [other for other in open_between(treaty.season, *treaty.clan_ids) if other != treaty]
    if treaty.kind == Kind.PEACE:
        treaty_payments.pay_on_signing(treaty.season, treaty)
        _close([treaty, *(war for war in others if war.kind == Kind.WAR)], Outcome.PEACE)
        _announce(events.PEACE_MADE, treaty)
        return treaty
    rivals = PARTNERSHIPS if treaty.kind in PARTNERSHIPS else (treaty.kind,)
    _close((other for other in others if other.kind in rivals and not other.is_offer), Outcome.REPLACED)
    if treaty.kind == Kind.ALLIANCE:
        # An older offer of less must not be able to undo the alliance.
        _close((other for other in others if other.kind == Kind.CEASEFIRE and other.is_offer), Outcome.LAPSED)
    # After the old treaty has gone, whose deposits can serve the new one.
    treaty_payments.pay_on_signing(treaty.season, treaty)
    treaty.ends_at_turn = treaty.turns and treaty.season.turn + treaty.turns
    _set_status(treaty, Status.ACTIVE)
    _announce(events.TREATY_SIGNED, treaty)
    return treaty


@action
def end_treaty(*, player: Player, treaty: Treaty) -> Treaty:
    """Withdraw or decline an offer, or give notice on a treaty in force."""
    check_end(player, treaty)
    own_id = require_clan(player)
    if not treaty.is_offer:
        _give_notice(treaty, by=own_id)
        _announce(events.NOTICE_GIVEN, treaty, by=own_id)
        return treaty
    withdrawn = own_id == treaty.proposer_id
    _close([treaty], Outcome.WITHDRAWN if withdrawn else Outcome.DECLINED)
    for clan_id in treaty.clan_ids:
        _announce(events.OFFER_WITHDRAWN if withdrawn else events.OFFER_DECLINED, treaty, by=own_id, to_clan=clan_id)
    return treaty


def apply_notices(season: Season) -> None:
    """The first step of a turn: tribute is paid, treaties end, and wars declared on partners begin."""
    treaties = list(open_treaties(season).exclude(status=Status.ACTIVE, tribute=0, ends_at_turn=None))
    for treaty in treaties:
        if treaty.status in Treaty.IN_FORCE:
            _serve_a_turn(season, treaty)
    for treaty in treaties:
        if treaty.kind == Kind.WAR:
            _begin_war(treaty)


def end_all_treaties(season: Season, clan_id: int) -> None:
    """A dissolving clan's offers, treaties and wars end at once."""
    for treaty in open_treaties(season).filter(involving(clan_id)):
        if treaty.status == Status.ACTIVE and treaty.binds_beyond(season.turn + 1):
            treaty.broken_by_id = clan_id
        _close([treaty], Outcome.LAPSED if treaty.is_offer else Outcome.DISSOLVED)


def _give_notice(treaty: Treaty, *, by: int) -> None:
    if treaty.binds_beyond(require_season().turn + 1):
        treaty.broken_by_id = by
    _set_status(treaty, Status.ENDING)


def _serve_a_turn(season: Season, treaty: Treaty) -> None:
    """Whoever broke it first stays the one who did."""
    defaulter = treaty_payments.pay_tribute(season, treaty) if treaty.tribute else None
    treaty.broken_by_id = treaty.broken_by_id or defaulter
    fulfilled = treaty.ends_at_turn is not None and season.turn >= treaty.ends_at_turn
    if treaty.broken_by_id:
        _close([treaty], Outcome.BROKEN)
        _announce(events.TREATY_BROKEN, treaty, by=treaty.broken_by_id)
    elif fulfilled or treaty.status == Status.ENDING:
        _close([treaty], Outcome.FULFILLED if fulfilled else Outcome.EXPIRED)
        _announce(events.TREATY_ENDED, treaty)


def end_barred_treaties(season: Season) -> int:
    """The offers, treaties and wars that the season's switches no longer allow end at once. Returns how many."""
    treaties = [treaty for treaty in open_treaties(season) if treaty.kind not in kinds_in_play(season.rules)]
    for treaty in treaties:
        _close([treaty], Outcome.LAPSED if treaty.is_offer else Outcome.EXPIRED)
    return len(treaties)


def _declare_war(war: Treaty, between: Sequence[Treaty]) -> None:
    in_force = [treaty for treaty in between if not treaty.is_offer]
    _close([treaty for treaty in between if treaty.is_offer], Outcome.LAPSED)
    for treaty in in_force:
        if treaty.status != Status.ENDING:
            _give_notice(treaty, by=war.proposer_id)
    if in_force:
        _announce(events.WAR_ANNOUNCED, war)
    else:
        _begin_war(war)


def _begin_war(war: Treaty) -> None:
    _set_status(war, Status.ACTIVE)
    _announce(events.WAR_BEGAN, war)


def _close(treaties: Iterable[Treaty], outcome: str) -> None:
    for treaty in treaties:
        if outcome == Outcome.REPLACED:  # Both clans have agreed to it.
            treaty.broken_by_id = None
        if treaty.status in Treaty.IN_FORCE:
            treaty_payments.release_deposits(treaty)
        treaty.outcome = outcome
        _set_status(treaty, Status.ENDED)


def _set_status(treaty: Treaty, status: str) -> None:
    treaty.status = status
    treaty.save(update_fields=["status", "outcome", "ends_at_turn", "broken_by"])


def _announce(kind: EventKind, treaty: Treaty, *, by: int | None = None, to_clan: int | None = None) -> None:
    other = treaty.other_than(by or treaty.proposer_id)
    record(kind, to_clan=to_clan, clan=treaty.other_than(other.pk), other=other, treaty=_name(treaty))


def _name(treaty: Treaty) -> Text:
    """An event is read in any language, so it keeps the treaty's name in each."""
    return Text(**in_every_language(lambda: Kind(treaty.kind).label))
