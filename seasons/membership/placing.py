"""The organiser places players, whatever the rules on joining and leaving say."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign import ledger
from campaign.models import Fleet, Home, Reason
from campaign.services.fleets import disband
from campaign.services.homes import grant_homes
from clans import events
from clans.models import Clan, Player
from clans.placement import deal_evenly, faction_strengths
from clans.rights import require_living
from core.actions.current_season import season_under_way
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Refusal
from core.events import record
from seasons.membership.services import depart, dissolve, dissolve_if_deserted, enter

Placing = tuple[Player, Clan | None]


@action(when=ALWAYS)
def move_player(*, player: Player, clan: Clan | None) -> None:
    """Into another clan, or with None out of theirs."""
    if clan:
        require_living(clan)
    if player.clan_id == (clan and clan.pk):
        raise Refusal("already_there", _("%(player)s is there already."), player=player)
    move_players([(player, clan)])


def move_players(placings: Sequence[Placing]) -> None:
    """Inside an action. A clan that all leave dissolves only at the end, so two clans can swap their members."""
    left = {player.clan_id for player, _clan in placings}
    for stale, clan in placings:
        player = Player.objects.get(pk=stale.pk)  # An earlier move may have made them a founder.
        if clan:
            record(events.MEMBER_PLACED, player=player, clan=clan)
        elif player.clan:
            record(events.MEMBER_RELEASED, player=player, clan=player.clan)
        _release(player)
        if clan:
            enter(player, clan)
    for clan in Clan.objects.filter(pk__in=left).order_by("pk"):
        dissolve_if_deserted(clan)


@action(when=ALWAYS)
def deal_clanless_players() -> None:
    """Staff stay out, since a referee may not rule on their own clan's matches."""
    clanless = list(Player.objects.filter(clan=None, is_active=True, is_ai=False, is_guest=False, is_staff=False))
    if not faction_strengths():
        raise Refusal("no_clans", _("There is no faction yet. Import a roster, or create one."))
    if not clanless:
        raise Refusal("nobody_to_deal", _("Everybody has a clan already."))
    deal_players(clanless)


def deal_players(players: Sequence[Player]) -> None:
    """Inside an action: deal those who have no clan to the factions, if there are any."""
    clanless = Player.objects.filter(pk__in=[player.pk for player in players], clan=None)
    if strengths := faction_strengths():
        move_players(deal_evenly(clanless, strengths))


@action(when=ALWAYS)
def dissolve_clan(*, clan: Clan) -> None:
    require_living(clan)
    for member in clan.members.order_by("-role", "-pk"):  # The founder goes last, so nobody has to take over.
        record(events.MEMBER_RELEASED, player=member, clan=clan)
        _release(member)
    dissolve(clan)


def settle_newcomers(players: Sequence[Player]) -> None:
    """Inside an action: what joining does, for new accounts that were made with their clans."""
    if season := season_under_way():
        ledger.open_wallets([player.pk for player in players if player.clan_id])
        grant_homes(season)


def _release(player: Player) -> None:
    """As leaving, but the player is not to blame: their ships come home, and they wait for nothing."""
    if player.clan_id is not None:
        if season := season_under_way():
            disband(list(Fleet.objects.filter(season=season, player=player)), to=None, reason=Reason.RETURN)
            if not Player.objects.filter(clan=player.clan_id).exclude(pk=player.pk).exists():
                # The faction's homes go with its last member, so they wait for the next.
                Home.objects.filter(season=season, clan=player.clan_id, planet__clan=player.clan_id).update(
                    granted=False
                )
        depart(player, by_organiser=True)
    player.barred_in_season, player.barred_until_turn = None, 0
    player.save(update_fields=["barred_in_season", "barred_until_turn"])
