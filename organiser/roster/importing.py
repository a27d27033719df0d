"""Carrying out a roster."""

from collections.abc import Iterable, Iterator

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.services.letters import send_welcome_email
from accounts.services.welcome import no_password_yet, welcome_link
from clans import events
from clans.models import Clan, Player
from clans.services.clans import rename_clan
from clans.services.factions import clans_for
from clans.services.roles import set_role
from core import clock
from core.actions.current_season import current_rules
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Refusal
from core.events import record
from core.files import FileError
from core.text.names import name_key
from organiser.roster.planning import Change, RosterPlan, plan_roster
from organiser.roster.reading import Role
from seasons.membership.placing import deal_players, move_players, settle_newcomers


def require_unchanged(plan: RosterPlan) -> RosterPlan:
    """Under the gate: the plan with fresh rows, unless somebody has signed up or moved since it was made."""
    try:
        fresh = plan_roster(plan.data)
    except FileError:
        fresh = None
    if fresh is None or fresh.print != plan.print:
        raise Refusal("roster_outdated", _("Accounts or clans have changed since the preview. Look at it again."))
    return fresh


@action(when=ALWAYS)
def import_roster(*, plan: RosterPlan, send_email: bool = True) -> list[Player]:
    """Returns the new players. Those of them with an address get their link by email, if the site sends any."""
    return apply_roster(require_unchanged(plan), send_email=send_email)


def apply_roster(plan: RosterPlan, *, send_email: bool) -> list[Player]:
    """Inside an action, with a plan that `require_unchanged` gave."""
    clans = clans_for(faction.faction for faction in plan.factions)
    for faction in plan.factions:
        if clans[faction.name].tag != faction.tag:
            rename_clan(clan=clans[faction.name], name=faction.name, tag=faction.tag)
    known = [(change, change.player) for change in plan.rows if change.player]
    for change, player in known:
        if change.fields or not player.past_probation:
            Player.objects.filter(pk=player.pk).update(past_probation=True, **change.fields)
    new = _create([change for change in plan.rows if change.player is None], clans)
    move_players([(player, clans[it.faction.name]) for it, player in known if it.faction and it.moves])
    everybody = [*known, *new]
    # Founders last, since a clan's former founder becomes an officer unless their own row has said otherwise.
    for change, player in sorted(everybody, key=lambda pair: pair[0].role == Role.FOUNDER):
        if change.role and (change.player or change.role == Role.FOUNDER):
            set_role(member=Player.objects.get(pk=player.pk), role=change.role)
    newcomers = [player for _change, player in new]
    settle_newcomers(newcomers)
    rules = current_rules().clans
    if not rules.founding and rules.placement == "dealt":
        deal_players([player for _change, player in everybody if player.clan_id is None])
    if newcomers:
        record(events.ROSTER_IMPORTED, count=len(newcomers))
    if send_email and settings.EMAIL_ENABLED:
        for player in (player for change, player in everybody if "email" in change.fields):
            send_welcome_email.schedule(player.pk)
    return newcomers


def link_rows(players: Iterable[Player]) -> Iterator[tuple[str, ...]]:
    """The table to hand out."""
    yield "name", "clan", "email", "link"
    for player in players:
        yield player.username, str(player.clan or ""), player.email, welcome_link(player)


def _create(changes: list[Change], clans: dict[str, Clan]) -> list[tuple[Change, Player]]:
    """A founder comes in as a member, so that no clan has two for a moment."""
    now, rating, players = clock.now(), current_rules().players.starting_rating, []
    for change in changes:
        name = change.entry.name
        player = Player(username=name, username_key=name_key(name), password=no_password_yet(), **change.fields)
        player.rating, player.date_joined, player.past_probation = rating, now, True
        if change.faction:
            player.clan, player.joined_clan_at = clans[change.faction.name], now
            player.role = Role.OFFICER if change.role == Role.OFFICER else Role.MEMBER
        players.append(player)
    return list(zip(changes, Player.objects.bulk_create(players), strict=True))
