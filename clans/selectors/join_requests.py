"""Applications and invitations, and what stands between a player and a clan."""

from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from clans.models import Clan, JoinRequest, Kick, Player
from core.actions.refusals import Forbidden


class Admission(NamedTuple):
    """How one player stands with one clan."""

    clan: Clan
    request: JoinRequest | None
    kicked: bool

    @property
    def invited(self) -> bool:
        return self.request is not None and self.request.kind == JoinRequest.Kind.INVITATION

    @property
    def must_apply(self) -> bool:
        return self.clan.takes_applications and not self.invited

    def require_welcome(self) -> None:
        if self.kicked and not self.invited:
            message = _("You were kicked from %(clan)s, and can return only by an officer's invitation.")
            raise Forbidden("kicked", message, clan=self.clan)


def admission_to(clan: Clan, player: Player) -> Admission:
    pair = {"clan": clan, "player": player}
    return Admission(clan, JoinRequest.objects.filter(**pair).first(), Kick.objects.filter(**pair).exists())


def visible_requests(reader: Player) -> QuerySet[JoinRequest]:
    """The reader's own, and for an officer those of their clan."""
    clans = Q(clan=reader.clan_id) if reader.is_officer else Q(pk__in=[])
    return JoinRequest.objects.filter(Q(player=reader) | clans, player__is_active=True)
