"""Applying to a clan and inviting to one. Accepting either is joining: see `seasons.membership`."""

from django.utils.translation import gettext as _

from clans import events, texts
from clans.membership_checks import check_join
from clans.models import Clan, JoinRequest, Player
from clans.rights import require_officer
from clans.selectors.clans import roster
from clans.selectors.join_requests import admission_to, visible_requests
from core.actions.current_season import current_season
from core.actions.gate import ALWAYS, UNLESS_PAUSED, action
from core.actions.refusals import Missing, Refusal
from core.events import record
from core.web.limits import Limit

Kind = JoinRequest.Kind

# Each lands in somebody's inbox.
REQUESTS = Limit("join-requests", most=20, seconds=3600)


@action(when=UNLESS_PAUSED)
def apply_to_clan(*, player: Player, clan: Clan, note: str = "") -> JoinRequest:
    check_join(current_season(), player, clan, roster(clan.pk))
    admission = admission_to(clan, player)
    admission.require_welcome()
    if not admission.must_apply:
        raise Refusal("no_application_needed", _("You need no application to join %(clan)s."), clan=clan)
    if admission.request:
        raise Refusal("already_applied", _("You have already applied to %(clan)s."), clan=clan)
    note = texts.clean_text(texts.LONGEST_APPLICATION, note)
    REQUESTS.use(player.pk)
    record(events.APPLICATION_MADE, to_clan=clan.pk, player=player, clan=clan)
    record(events.JOIN_REQUESTS_CHANGED, to_player=player.pk)
    return JoinRequest.objects.create(clan=clan, player=player, kind=Kind.APPLICATION, note=note)


@action(when=ALWAYS)
def invite_to_clan(*, player: Player, invitee: Player) -> JoinRequest:
    """An invitation stands for the password and for an application, and lets a kicked member return."""
    clan = Clan.objects.get(pk=require_officer(player))
    if invitee.is_ai or not invitee.is_active:
        raise Refusal("cannot_be_invited", _("%(player)s cannot be invited."), player=invitee)
    if invitee.clan_id == clan.pk:
        raise Refusal("already_a_member", _("%(player)s is already in your clan."), player=invitee)
    if admission_to(clan, invitee).invited:
        raise Refusal("already_invited", _("%(player)s is already invited."), player=invitee)
    REQUESTS.use(player.pk)
    record(events.PLAYER_INVITED, to_player=invitee.pk, officer=player, clan=clan)
    record(events.JOIN_REQUESTS_CHANGED, to_clan=clan.pk)
    # A new row, so that a page that still shows their application cannot answer this in its place.
    JoinRequest.objects.filter(clan=clan, player=invitee).delete()
    return JoinRequest.objects.create(clan=clan, player=invitee, kind=Kind.INVITATION)


@action(when=ALWAYS)
def drop_join_request(*, player: Player, request: JoinRequest) -> None:
    """Its player or an officer of its clan withdraws or declines it."""
    require_visible(player, request)
    if request.kind == Kind.APPLICATION and request.player_id != player.pk:
        record(events.APPLICATION_DECLINED, to_player=request.player_id, clan=request.clan)
    record(events.JOIN_REQUESTS_CHANGED, to_player=request.player_id)
    record(events.JOIN_REQUESTS_CHANGED, to_clan=request.clan_id)
    request.delete()


def require_visible(player: Player, request: JoinRequest) -> None:
    if not visible_requests(player).filter(pk=request.pk).exists():
        raise Missing("not_found", _("That no longer exists."))
