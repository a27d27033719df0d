"""Treaties as a page shows them: each with what the reader can do about it, or why not."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from clans.diplomacy import check_accept, check_end, check_offer, kinds_in_play
from clans.models import Clan, Player, Treaty
from clans.selectors.treaties import involving, visible_treaties
from clans.treaty_terms import NO_TERMS
from core.actions.gate import require_state
from core.actions.refusals import Refusal, refusal_of
from core.models import Season
from core.ruleset import Ruleset

Kind = Treaty.Kind


@dataclass(frozen=True)
class TreatyRow:
    """An open treaty, seen from the clan whose list it is in."""

    treaty: Treaty
    other: Clan
    # The rest is set only when that clan is the reader's own.
    mine: bool = False
    to_answer: bool = False
    refusal: Refusal | None = None
    # Whether giving notice now would break it.
    binding: bool = False


@dataclass(frozen=True)
class Proposal:
    kind: str
    name: str
    effect: str
    label: str
    question: str
    refusal: Refusal | None


def open_and_visible(season: Season | None, reader: Player | None, clan_id: int | None = None) -> list[Treaty]:
    treaties = visible_treaties(reader).filter(season=season, status__in=Treaty.OPEN)
    return list(treaties.filter(involving(clan_id)) if clan_id else treaties) if season else []


def treaty_rows(
    season: Season | None, reader: Player | None, clan_id: int, treaties: Iterable[Treaty]
) -> list[TreatyRow]:
    rows = []
    for treaty in treaties:
        if clan_id not in treaty.clan_ids:
            continue
        other = treaty.other_than(clan_id)
        if reader is None or reader.clan_id != clan_id:
            rows.append(TreatyRow(treaty, other))
            continue
        to_answer = treaty.is_offer and treaty.recipient_id == clan_id
        binding = treaty.binds_beyond(season.turn + 1 if season else 0)
        refusal = _refusal(season, check_accept if to_answer else check_end, reader, treaty)
        rows.append(TreatyRow(treaty, other, mine=True, to_answer=to_answer, refusal=refusal, binding=binding))
    return sorted(rows, key=lambda row: (not row.to_answer, row.other.name_key))


def offers_between(season: Season | None, reader: Player, clan: Clan) -> list[TreatyRow]:
    """The open offers and treaties of the reader's clan with one other."""
    rows = treaty_rows(season, reader, reader.clan_id or 0, open_and_visible(season, reader, clan.pk))
    return [row for row in rows if row.other == clan]


def proposals(season: Season, reader: Player, clan: Clan, treaties: Iterable[Treaty]) -> list[Proposal]:
    """What the reader's clan could offer to another. Peace is listed only in a war, and then alone."""
    between = [treaty for treaty in treaties if {*treaty.clan_ids} == {reader.clan_id, clan.pk}]
    at_war = any(treaty.kind == Kind.WAR for treaty in between)
    effects = treaty_effects(season.rules)
    return [
        Proposal(
            kind=kind.value,
            name=str(kind.label),
            effect=effects[kind],
            label=offer_label(kind, clan, between),
            question=_war_question(season, clan, between) if kind == Kind.WAR else "",
            refusal=_refusal(season, check_offer, reader, clan, kind, between),
        )
        for kind in kinds_in_play(season.rules)
        if (kind == Kind.PEACE) == at_war
    ]


def treaty_effects(rules: Ruleset) -> dict[str, str]:
    return {
        Kind.CEASEFIRE: _(
            "No attacks of any kind on each other, and you tend to fight on one side. A winner gives "
            "%(percent)s%% of the influence gained on a partner's planet to its owner."
        )
        % {"percent": rules.influence.ceasefire_gift_percent},
        Kind.ALLIANCE: _(
            "As a ceasefire, with a stronger pull to one side and a gift of %(percent)s%%. Ships travel over the "
            "ally's links."
        )
        % {"percent": rules.influence.alliance_gift_percent},
        Kind.RESEARCH: _("You use each other's finished research and unlocked units, beside any other treaty."),
        Kind.WAR: _("Ends your treaties and offers, and you never share a side. On a partner it begins next turn."),
        Kind.PEACE: _("Ends the war as soon as it is accepted."),
    }


def offer_label(kind: str, clan: Clan, between: Sequence[Treaty]) -> str:
    if kind == Kind.WAR:
        return _("Declare war")
    for treaty in between:
        if treaty.is_offer and treaty.kind == kind and treaty.proposer_id == clan.pk:
            return _("Accept their offer") if treaty.terms == NO_TERMS else _("Answer with your terms")
    allied = any(treaty.kind == Kind.ALLIANCE and not treaty.is_offer for treaty in between)
    return _("Offer in place of the alliance") if allied and kind == Kind.CEASEFIRE else _("Offer")


def _refusal(season: Season | None, check: Callable[..., None], *arguments: object) -> Refusal | None:
    return refusal_of(require_state, season) or refusal_of(check, *arguments)


def _war_question(season: Season, clan: Clan, between: Sequence[Treaty]) -> str:
    question = _("Declare war on %(clan)s? Only a peace that they accept will end it.") % {"clan": clan}
    if any(treaty.status == Treaty.Status.ACTIVE and treaty.binds_beyond(season.turn + 1) for treaty in between):
        return question + " " + _("It breaks your treaty, and they get any deposit.")
    return question
