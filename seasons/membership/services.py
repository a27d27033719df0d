"""Entering and leaving a clan, with what that does to orders, ships, influence and treaties.

Holdings change only while a season is under way. An ended season's are its history.
"""

from django.db.models import Q
from django.utils.translation import gettext as _

from battles.matches.services.line_ups import leave_matches
from campaign.models import Fleet, Home, Reason
from campaign.services.fleets import disband
from campaign.services.homes import grant_homes
from campaign.services.treaties import end_all_treaties
from clans import events
from clans.membership_checks import check_found, check_join, check_kick, check_leave
from clans.models import Clan, JoinRequest, Kick, Player
from clans.passwords import require_proof
from clans.rights import require_clan
from clans.selectors.clans import fresh_look, roster
from clans.selectors.join_requests import admission_to
from clans.services.clans import set_details
from clans.services.join_requests import require_visible
from clans.services.roles import make_founder
from core import clock
from core.actions.current_season import current_rules, current_season, season_under_way
from core.actions.gate import UNLESS_PAUSED, action
from core.actions.refusals import Forbidden
from core.events import recheck_sockets, record
from core.models import Season
from market.services.orders import cancel_open_orders
from seasons.membership.belongings import sell_mercenary_influence, settle_leaver, wind_up_clan


@action(when=UNLESS_PAUSED)
def found_clan(
    *,
    player: Player,
    name: str,
    tag: str,
    description: str = "",
    colour: str | None = None,
    emblem: int | None = None,
    password_hash: str = "",
    icon: bytes | None = None,
    temperament: str = "",
    takes_applications: bool = False,
) -> Clan:
    """`password_hash` comes from `clans.passwords.hash_password`, and `icon` from `clans.icons.encode_icon`."""
    check_found(current_season(), player)
    look = fresh_look()
    clan = Clan(colour=look.colour, emblem=look.emblem, temperament=temperament)
    set_details(
        clan,
        name=name,
        tag=tag,
        description=description,
        colour=colour,
        emblem=emblem,
        password_hash=password_hash,
        icon=icon,
        takes_applications=takes_applications,
    )
    record(events.CLAN_FOUNDED, player=player, clan=clan)
    enter(player, clan)
    return clan


@action(when=UNLESS_PAUSED)
def join_clan(*, player: Player, clan: Clan, proof: str = "") -> Clan:
    """`proof` comes from `clans.passwords.prove_password`. An invited player needs none."""
    check_join(current_season(), player, clan, roster(clan.pk))
    admission = admission_to(clan, player)
    admission.require_welcome()
    if admission.must_apply:
        raise Forbidden(
            "application_needed", _("%(clan)s takes applications. Apply, and an officer answers."), clan=clan
        )
    if not admission.invited:
        require_proof(clan, proof)
    record(events.MEMBER_JOINED, player=player, clan=clan)
    enter(player, clan)
    return clan


@action(when=UNLESS_PAUSED)
def accept_join_request(*, player: Player, request: JoinRequest) -> Clan:
    """A player accepts their invitation, or an officer an application."""
    require_visible(player, request)
    clan, newcomer, invitation = request.clan, request.player, request.kind == JoinRequest.Kind.INVITATION
    if invitation != (newcomer == player):
        raise Forbidden("own_request", _("It is for the other side to accept."))
    if invitation:
        return join_clan(player=player, clan=clan)
    check_join(current_season(), newcomer, clan, roster(clan.pk))
    record(events.MEMBER_JOINED, player=newcomer, clan=clan)
    record(events.APPLICATION_ACCEPTED, to_player=newcomer.pk, clan=clan)
    enter(newcomer, clan)
    return clan


@action(when=UNLESS_PAUSED)
def leave_clan(*, player: Player) -> None:
    check_leave(current_season(), player, roster(require_clan(player)))
    remove_from_clan(player)


@action(when=UNLESS_PAUSED)
def kick_member(*, player: Player, member: Player) -> None:
    check_kick(current_season(), player, member)
    record(events.MEMBER_KICKED, officer=player, player=member, clan=member.clan)
    Kick.objects.get_or_create(clan_id=require_clan(member), player=member)
    depart(member, kicked=True)


def remove_from_clan(player: Player) -> None:
    """Take a player out of their clan, if any, whatever the rules on leaving say. Call it inside an action."""
    if player.clan_id is not None:
        record(events.MEMBER_LEFT, player=player, clan=player.clan)
        depart(player)


def enter(player: Player, clan: Clan) -> None:
    """Inside an action, with no check. A clan's first member is its founder, and receives any homes that wait."""
    role = Player.Role.MEMBER if clan.members.exists() else Player.Role.FOUNDER
    if season := season_under_way():
        cancel_open_orders(season, player=player)
        sell_mercenary_influence(season, player)
        # A battle that was called off puts even a leaver's ships back in orbit.
        disband(list(Fleet.objects.filter(season=season, player=player)), to=None, reason=Reason.RETURN)
    JoinRequest.objects.filter(Q(clan=clan) | Q(kind=JoinRequest.Kind.APPLICATION), player=player).delete()
    Kick.objects.filter(clan=clan, player=player).delete()
    _set_clan(player, clan, role)
    if season and role == Player.Role.FOUNDER:
        grant_homes(season, clan.pk)


def depart(player: Player, *, kicked: bool = False, by_organiser: bool = False) -> None:
    """Inside an action, with no check. The organiser's move costs no wait, and leaves an emptied clan to its caller."""
    clan, led = Clan.objects.get(pk=require_clan(player)), player.role == Player.Role.FOUNDER
    _set_clan(player, None, "")
    remaining = roster(clan.pk)
    if led and remaining:
        make_founder(remaining[0])
    if season := season_under_way():
        cancel_open_orders(season, player=player)
        settle_leaver(season, player, remaining, kicked=kicked, trusted=by_organiser)
    if by_organiser:
        return
    if season:
        player.barred_in_season, player.barred_until_turn = season, season.turn + season.rules.clans.rejoin_wait_turns
        player.save(update_fields=["barred_in_season", "barred_until_turn"])
    if not remaining:
        dissolve_if_deserted(clan)


def dissolve_if_deserted(clan: Clan) -> None:
    """While founding is off, a faction waits for new members, with its door open since nobody could answer it."""
    if clan.members.exists():
        return
    if current_rules().clans.founding or clan.is_ai:
        dissolve(clan)
    else:
        Clan.objects.filter(pk=clan.pk).update(password="", takes_applications=False)


def dissolve(clan: Clan) -> None:
    if season := season_under_way():
        end_all_treaties(season, clan.pk)
        wind_up_clan(season, clan.pk)
    JoinRequest.objects.filter(clan=clan).delete()
    Home.objects.filter(clan=clan, granted=False).exclude(season__status=Season.Status.ENDED).delete()
    clan.dissolved_at, clan.password = clock.now(), ""
    clan.save(update_fields=["dissolved_at", "password"])
    record(events.CLAN_DISSOLVED, clan=clan)


def _set_clan(player: Player, clan: Clan | None, role: str) -> None:
    player.clan, player.role, player.joined_clan_at = clan, role, clock.now() if clan else None
    player.save(update_fields=["clan", "role", "joined_clan_at"])
    recheck_sockets(player.pk)
    leave_matches(player)
