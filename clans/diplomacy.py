"""What diplomacy allows. These checks read nothing, so a page can ask them for every clan and treaty."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from clans.models import Clan, Player, Treaty
from clans.rights import require_living, require_officer
from core.actions.refusals import Forbidden, Malformed, Refusal
from core.ruleset import Ruleset

Kind, Status = Treaty.Kind, Treaty.Status

# Two clans have at most one of these; a new one takes the place of the old.
PARTNERSHIPS = (Kind.CEASEFIRE, Kind.ALLIANCE)


def kinds_in_play(rules: Ruleset) -> list[Treaty.Kind]:
    return [kind for kind in Kind if rules.treaties.enabled and (rules.research.enabled or kind != Kind.RESEARCH)]


def check_offer(player: Player, clan: Clan, kind: str, between: Sequence[Treaty]) -> None:
    """`between` is every open treaty, offer and war of the player's clan with `clan`."""
    if kind not in Kind.values:
        raise Malformed("invalid_kind", _("A treaty is one of: %(kinds)s."), kinds=", ".join(Kind.values))
    own_id = require_officer(player)
    if clan.pk == own_id:
        raise Refusal("own_clan", _("A treaty is between two different clans."))
    require_living(clan)
    at_war = any(treaty.kind == Kind.WAR for treaty in between)
    if at_war and kind == Kind.WAR:
        raise Refusal("already_at_war", _("War with %(clan)s has already been declared."), clan=clan)
    if at_war and kind != Kind.PEACE:
        raise Refusal("at_war", _("Make peace with %(clan)s first."), clan=clan)
    if kind == Kind.PEACE and not at_war:
        raise Refusal("not_at_war", _("You are not at war with %(clan)s."), clan=clan)
    for treaty in between:
        # One with a term can be renewed.
        if treaty.kind == kind and treaty.status == Status.ACTIVE and not treaty.turns:
            raise Refusal("treaty_exists", _("You already have this treaty with %(clan)s."), clan=clan)
        if treaty.kind == kind and treaty.is_offer and treaty.proposer_id == own_id:
            raise Refusal("already_offered", _("%(clan)s has not answered this offer yet."), clan=clan)


def check_accept(player: Player, treaty: Treaty) -> None:
    own_id = _require_party(player, treaty)
    if not treaty.is_offer:
        raise Refusal("not_an_offer", _("That is not an open offer."))
    if treaty.proposer_id == own_id:
        raise Refusal("own_offer", _("Only the other clan can accept your offer."))


def check_end(player: Player, treaty: Treaty) -> None:
    _require_party(player, treaty)
    if treaty.status == Status.ENDED:
        raise Refusal("treaty_ended", _("That treaty has already ended."))
    if treaty.kind == Kind.WAR:
        raise Refusal("war_needs_peace", _("Only an accepted offer of peace ends a war."))
    if treaty.status == Status.ENDING:
        raise Refusal("treaty_ending", _("That treaty already ends at the next turn."))


def _require_party(player: Player, treaty: Treaty) -> int:
    own_id = require_officer(player)
    if own_id not in treaty.clan_ids:
        raise Forbidden("not_your_treaty", _("That treaty is between other clans."))
    return own_id
