"""Who may join the site: sign-up modes, invitations and approval."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.services.naming import require_not_deleted
from clans.models import Invitation, Player, SiteSettings
from core import clock
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Forbidden, Malformed, Refusal

MOST_USES = 10_000


@dataclass(frozen=True)
class Admission:
    invitation: Invitation | None = None
    needs_approval: bool = False


def admission(code: str = "") -> Admission:
    """On what terms somebody with this invitation code, or none, may sign up. An invitation stands for approval."""
    mode = SiteSettings.read().sign_up
    if code and code.isprintable() and (invitation := _usable_invitations().filter(code=code).first()):
        return Admission(invitation)
    if mode != SiteSettings.SignUp.INVITATION:
        return Admission(needs_approval=mode == SiteSettings.SignUp.APPROVAL)
    if code:
        raise _spent()
    raise Forbidden("invitation_needed", _("Signing up takes an invitation. Ask the organiser for a link."))


def is_usable(invitation: Invitation) -> bool:
    return _usable_invitations().filter(pk=invitation.pk).exists()


def use_invitation(invitation: Invitation) -> None:
    if not _usable_invitations().filter(pk=invitation.pk).update(uses_left=F("uses_left") - 1):
        raise _spent()


def invite(*, by: Player | None, uses: int = 1, expires_at: datetime | None = None, note: str = "") -> Invitation:
    if not 0 < uses <= MOST_USES:
        raise Malformed("invalid_uses", _("An invitation has 1 to %(most)s uses."), most=MOST_USES)
    if expires_at and expires_at <= clock.now():
        raise Malformed("invalid_expiry", _("An invitation must expire in the future."))
    return Invitation.objects.create(created_by=by, uses_left=uses, expires_at=expires_at, note=note)


def withdraw_invitation(*, invitation: Invitation) -> None:
    Invitation.objects.filter(pk=invitation.pk).update(uses_left=0)


@action(when=ALWAYS, by_anyone=True)
def approve_player(*, player: Player) -> None:
    require_not_deleted(player)
    if player.closure != Player.Closure.PENDING:
        raise Refusal("not_pending", _("%(player)s is not waiting for approval."), player=player)
    Player.objects.filter(pk=player.pk).update(closure="", is_active=True, past_probation=True)


def _usable_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(Q(expires_at=None) | Q(expires_at__gt=clock.now()), uses_left__gt=0)


def _spent() -> Refusal:
    return Forbidden("invitation_spent", _("This invitation is used up or has expired. Ask for a new one."))
