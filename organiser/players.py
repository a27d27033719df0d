from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.translation import gettext_lazy as _

from accounts.services.admission import approve_player
from accounts.services.closing import ban_player, delete_account, unban_player
from accounts.services.naming import rename_player
from accounts.services.passwords import password_link
from accounts.services.welcome import unclaimed_players
from campaign.selectors.wallets import wallet_of
from clans.models import Clan, Player
from clans.services.probation import vouch_for_player
from core.actions.current_season import current_rules, current_season, season_under_way
from core.actions.refusals import Refusal
from core.admin import RecordAdmin, operation
from core.admin.copying import secret_page
from core.admin.operations import Operation
from core.files.exports import csv_download
from organiser import people_forms, roles
from organiser.corrections import correct_balance
from organiser.roster.forms import RosterForm
from organiser.roster.importing import import_roster, link_rows
from organiser.roster.planning import RosterPlan
from seasons.membership.placing import deal_clanless_players, move_player

Closure = Player.Closure


def _is_person(player: Player) -> bool:
    return not player.is_ai and player.closure != Closure.DELETED


@admin.register(Player)
class PlayerAdmin(RecordAdmin):
    list_display = ("username", "clan", "role", "closure", "is_staff", "is_ai", "date_joined", "last_active_at")
    list_filter = ("closure", "is_ai", "is_guest", "is_staff", "role")
    search_fields = ("username", "email", "clan__name")
    hidden = ("is_active", "is_staff", "last_seen_at", "last_visit_at", "previous_visit_ended_at")
    leading = ("closure", "clan", "role", "balances", "staff_roles", "is_superuser", "date_joined", "last_active_at")
    public_page = "player"

    @admin.display(description=_("free to spend"))
    def balances(self, player: Player) -> str:
        season = current_season()
        if season is None:
            return "-"
        wallet = wallet_of(season, player)
        return _("Credits: %(credits)s. Ships: %(ships)s.") % {"credits": wallet.credits, "ships": wallet.ships}

    @admin.display(description=_("staff roles"))
    def staff_roles(self, player: Player) -> str:
        return ", ".join(player.groups.values_list("name", flat=True)) or "-"

    def may_run(self, request: Any, chosen: Operation, subject: Any) -> bool:
        """A password link to a colleague's account would hand over their rights, so staff are left to superusers."""
        if subject and (subject.is_staff or subject.is_superuser):
            return request.user.is_superuser
        return super().may_run(request, chosen, subject)

    @operation(
        _("Import a roster"),
        _("It makes accounts and factions, and places players. Nothing is stored until you have seen the preview."),
        form=RosterForm,
        on_list=True,
    )
    def import_roster(self, request: HttpRequest, plan: RosterPlan, send_email: bool) -> None:
        import_roster(plan=plan, send_email=send_email)

    @operation(
        _("Download the players' links"),
        _(
            "A CSV file with a link for each player from a roster who has never signed in. "
            "Whoever has a link can claim its account within 14 days, so hand each out privately."
        ),
        offered=lambda nothing: unclaimed_players().exists(),
        on_list=True,
        reveals=True,
    )
    def download_player_links(self, request: HttpRequest) -> HttpResponseBase:
        players = unclaimed_players().select_related("clan").order_by("clan__name_key", "username_key")
        return csv_download("links.csv", link_rows(list(players)))

    @operation(
        _("Deal the clanless players"),
        _("Everybody without a clan, except staff and guests, goes to a faction, so that sizes and ratings even out."),
        offered=lambda nothing: not current_rules().clans.founding,
        on_list=True,
    )
    def deal_clanless_players(self, request: HttpRequest) -> None:
        deal_clanless_players()

    @operation(
        _("Move to another clan"),
        _(
            "At once, whatever the limits, and with no wait afterwards. Their influence stays with their old clan, "
            "their ships come home, and their orders and attacks are cancelled."
        ),
        form=people_forms.MoveForm,
        offered=lambda player: player.is_active and not player.is_ai,
    )
    def move_player(self, request: HttpRequest, player: Player, clan: Clan | None) -> None:
        move_player(player=player, clan=clan)

    @operation(_("Approve"), _("The player can then sign in."), offered=lambda it: it.closure == Closure.PENDING)
    def approve_player(self, request: HttpRequest, player: Player) -> None:
        approve_player(player=player)

    @operation(
        _("Vouch for"),
        _("The player has no probation, in this season or any later one."),
        offered=lambda player: _is_person(player) and player.is_active and not player.past_probation,
    )
    def vouch_for_player(self, request: HttpRequest, player: Player) -> None:
        vouch_for_player(player=player)

    @operation(
        _("Rename"),
        _("The name changes everywhere, in past events too. The player signs in with the new one."),
        form=people_forms.RenameForm,
        offered=lambda player: player.closure != Closure.DELETED,
    )
    def rename_player(self, request: HttpRequest, player: Player, username: str) -> None:
        rename_player(player=player, username=username)

    @operation(
        _("Correct a balance"),
        _("The correction is a ledger entry. Taking influence shrinks sell orders, and control follows at once."),
        form=people_forms.BalanceForm,
        offered=lambda player: player.is_active and season_under_way(),
    )
    def correct_balance(self, request: HttpRequest, player: Player, **values: Any) -> None:
        correct_balance(player=player, **values)

    @operation(
        _("Make a password link"),
        _("Whoever has the link can set this account's password once, within a day. Make sure who is asking."),
        offered=lambda player: player.is_active and not player.is_ai,
        reveals=True,
    )
    def issue_password_link(self, request: HttpRequest, player: Player) -> HttpResponse:
        if player.is_ai:
            raise Refusal("ai_player", _("An AI player has no password."))
        advice = _("Send this link to the player privately. It is not shown again.")
        return secret_page(request, player, password_link(player=player), advice)

    @operation(
        _("Set rights"),
        _("Anybody with a role or a permission can enter the admin."),
        form=people_forms.RightsForm,
        offered=lambda player: player.is_active and not (player.is_ai or player.is_guest),
    )
    def set_rights(self, request: Any, player: Player, **values: Any) -> None:
        roles.set_rights(by=request.user, player=player, **values)

    @operation(
        _("Ban"),
        _("The player is signed out, leaves their clan and loses their orders. The autopilot ends their battles."),
        offered=lambda player: _is_person(player) and player.closure not in (Closure.BANNED, Closure.PENDING),
        destructive=True,
    )
    def ban_player(self, request: HttpRequest, player: Player) -> None:
        ban_player(player=player)

    @operation(
        _("Lift the ban"),
        _("The player can sign in again, without a clan."),
        offered=lambda player: player.closure == Closure.BANNED,
    )
    def unban_player(self, request: HttpRequest, player: Player) -> None:
        unban_player(player=player)

    @operation(
        _("Delete the account"),
        _("What is personal is erased for good. The history stays, without the name."),
        offered=_is_person,
        destructive=True,
    )
    def erase_account(self, request: HttpRequest, player: Player) -> None:
        delete_account(player=player)
