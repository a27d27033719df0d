"""Officers, and who leads a clan."""

from django.utils.translation import gettext as _

from clans import events
from clans.models import Clan, Player
from clans.rights import require_clan, require_founder, require_in_clan
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Forbidden, Refusal
from core.events import EventKind, record

Role = Player.Role


@action(when=ALWAYS)
def appoint_officer(*, player: Player, member: Player) -> Player:
    check_appoint(player, member)
    return _give_role(member, Role.OFFICER, events.OFFICER_APPOINTED)


@action(when=ALWAYS)
def dismiss_officer(*, player: Player, member: Player) -> Player:
    check_dismiss(player, member)
    return _give_role(member, Role.MEMBER, events.OFFICER_DISMISSED)


@action(when=ALWAYS)
def hand_over_clan(*, player: Player, member: Player) -> Player:
    check_hand_over(player, member)
    return make_founder(member)


@action(when=ALWAYS)
def replace_founder(*, clan: Clan, member: Player) -> Player:
    """For the organiser. The former founder stays as a plain member."""
    _require_successor(member, clan.pk)
    return make_founder(member, former_becomes=Role.MEMBER)


def set_role(*, member: Player, role: str) -> None:
    """Inside an action, for a roster. Whoever takes the role of founder from somebody must give it to another."""
    if role == member.role:
        return
    if role == Role.FOUNDER:
        make_founder(member)
    else:
        _give_role(member, role, events.OFFICER_APPOINTED if role == Role.OFFICER else events.OFFICER_DISMISSED)


def make_founder(member: Player, *, former_becomes: str = Role.OFFICER) -> Player:
    """Make a member the founder. The AI stops running a clan that a person leads."""
    clan_id = require_clan(member)
    Player.objects.filter(clan_id=clan_id, role=Role.FOUNDER).update(role=former_becomes)
    if not member.is_ai:
        Clan.objects.filter(pk=clan_id).update(temperament="")
    return _give_role(member, Role.FOUNDER, events.FOUNDER_CHANGED)


def check_appoint(player: Player, member: Player) -> None:
    require_in_clan(member, require_founder(player))
    if member.is_officer:
        raise Refusal("already_officer", _("%(player)s already has an officer's rights."), player=member)


def check_dismiss(player: Player, member: Player) -> None:
    """The founder dismisses any officer, and an officer may step down."""
    require_in_clan(member, require_clan(player) if member == player else require_founder(player))
    if member.role == Role.FOUNDER:
        raise Forbidden("founder_stays", _("The founder keeps these rights until the clan is handed over."))
    if not member.is_officer:
        raise Refusal("not_officer", _("%(player)s is not an officer."), player=member)


def check_hand_over(player: Player, member: Player) -> None:
    _require_successor(member, require_founder(player))


def _require_successor(member: Player, clan_id: int) -> None:
    require_in_clan(member, clan_id)
    if member.role == Role.FOUNDER:
        raise Refusal("already_founder", _("%(player)s already leads this clan."), player=member)


def _give_role(member: Player, role: str, kind: EventKind) -> Player:
    member.role = role
    member.save(update_fields=["role"])
    record(kind, player=member, clan=member.clan)
    return member
