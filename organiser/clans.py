from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from clans.models import Clan, Player
from clans.services.clans import clear_clan_profile, recolour_clan, rename_clan
from clans.services.factions import create_faction
from clans.services.roles import replace_founder
from core.actions.current_season import season_under_way
from core.admin import RecordAdmin, operation
from organiser import people_forms
from organiser.corrections import correct_treasury
from seasons.membership.placing import dissolve_clan


@admin.register(Clan)
class ClanAdmin(RecordAdmin):
    list_display = ("name", "tag", "temperament", "founded_at", "dissolved_at")
    list_filter = ("temperament", "dissolved_at")
    search_fields = ("name", "tag")
    leading = ("founder",)
    public_page = "clan"

    @admin.display(description=_("founder"))
    def founder(self, clan: Clan) -> str:
        return str(clan.members.filter(role=Player.Role.FOUNDER).first() or "-")

    @operation(
        _("Create a faction"),
        _("A clan without members. The first to come becomes its founder."),
        form=people_forms.FactionForm,
        on_list=True,
    )
    def create_faction(self, request: HttpRequest, name: str, tag: str) -> Clan:
        return create_faction(name=name, tag=tag)

    @operation(_("Rename"), _("The name changes everywhere, in past events too."), form=people_forms.ClanNameForm)
    def rename_clan(self, request: HttpRequest, clan: Clan, name: str, tag: str) -> None:
        rename_clan(clan=clan, name=name, tag=tag)

    @operation(_("Set the colour"), _("It marks the clan's planets on the map."), form=people_forms.ColourForm)
    def recolour_clan(self, request: HttpRequest, clan: Clan, colour: str) -> None:
        recolour_clan(clan=clan, colour=colour)

    @operation(
        _("Replace the founder"),
        _("The former founder stays as a plain member."),
        form=people_forms.FounderForm,
        offered=lambda clan: not clan.dissolved_at,
    )
    def replace_founder(self, request: HttpRequest, clan: Clan, member: Player) -> None:
        replace_founder(clan=clan, member=member)

    @operation(
        _("Correct the treasury"),
        _("The correction is a ledger entry."),
        form=people_forms.TreasuryForm,
        offered=lambda clan: not clan.dissolved_at and season_under_way(),
    )
    def correct_treasury(self, request: HttpRequest, clan: Clan, **values: Any) -> None:
        correct_treasury(clan=clan, **values)

    @operation(
        _("Remove the description and icon"),
        _("Both are deleted for good."),
        offered=lambda clan: clan.description or clan.icon_digest,
        destructive=True,
    )
    def clear_clan_profile(self, request: HttpRequest, clan: Clan) -> None:
        clear_clan_profile(clan=clan)

    @operation(
        _("Dissolve"),
        _("Its members can join another clan at once. Its planets become neutral, and its treaties end."),
        offered=lambda clan: not clan.dissolved_at,
        destructive=True,
    )
    def dissolve_clan(self, request: HttpRequest, clan: Clan) -> None:
        dissolve_clan(clan=clan)
