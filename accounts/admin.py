"""Invitations, the site's settings, tokens and waiting emails."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import ApiToken, KnownAddress, QueuedEmail
from accounts.services.admission import MOST_USES, invite, is_usable, withdraw_invitation
from clans.models import Invitation, SiteSettings
from core import clock
from core.admin import OperationForm, RecordAdmin, operation
from core.admin.copying import to_copy


class InvitationForm(OperationForm):
    note = forms.CharField(label=_("For whom"), max_length=100, required=False)
    uses = forms.IntegerField(label=_("Uses"), min_value=1, max_value=MOST_USES, initial=1)
    days = forms.IntegerField(
        label=_("Days until it expires"),
        min_value=1,
        max_value=365,
        initial=14,
        required=False,
        help_text=_("Leave it empty for a link that never expires."),
    )


@admin.register(Invitation)
class InvitationAdmin(RecordAdmin):
    list_display = ("__str__", "uses_left", "expires_at", "created_by", "created_at")
    list_filter = ("created_at",)
    search_fields = ("note", "created_by__username")
    leading = ("link",)

    @admin.display(description=pgettext_lazy("web address", "link"))
    def link(self, invitation: Invitation) -> str:
        return to_copy(invitation.link) if is_usable(invitation) else str(_("It has expired, or has no uses left."))

    @operation(
        _("Invite players"),
        _("Makes a link to pass on. Whoever signs up with it needs no approval."),
        form=InvitationForm,
        on_list=True,
    )
    def invite_players(self, request: Any, note: str, uses: int, days: int | None) -> Invitation:
        expires_at = clock.now() + timedelta(days=days) if days else None
        return invite(by=request.user, uses=uses, expires_at=expires_at, note=note)

    @operation(
        _("Withdraw"),
        _("The link stops working. Those who have used it stay."),
        offered=is_usable,
        destructive=True,
    )
    def withdraw_invitation(self, request: HttpRequest, invitation: Invitation) -> None:
        withdraw_invitation(invitation=invitation)


class SettingsForm(OperationForm):
    name = forms.CharField(label=_("Site name"), max_length=60)
    sign_up = forms.ChoiceField(label=_("Sign-up"), choices=SiteSettings.SignUp.choices, widget=forms.RadioSelect)
    guests_allowed = forms.BooleanField(
        label=_("Guests may play"), required=False, help_text=_("Guests need neither an invitation nor approval.")
    )

    def prepare(self) -> None:
        self.initial = forms.model_to_dict(SiteSettings.read(), fields=list(self.fields))


@admin.register(SiteSettings)
class SiteSettingsAdmin(RecordAdmin):
    list_display = ("name", "sign_up", "guests_allowed")
    search_fields = ("name",)

    @operation(_("Change the site's settings"), _("They apply at once."), form=SettingsForm, on_list=True)
    def configure_site(self, request: HttpRequest, **values: Any) -> SiteSettings:
        return SiteSettings.objects.update_or_create(pk=SiteSettings.ID, defaults=values)[0]


@admin.register(ApiToken)
class ApiTokenAdmin(RecordAdmin):
    list_display = ("__str__", "player", "created_at", "expires_at")
    list_filter = ("created_at",)
    search_fields = ("name", "player__username")


@admin.register(KnownAddress)
class KnownAddressAdmin(RecordAdmin):
    list_display = ("player", "seen_at")
    list_filter = ("seen_at",)
    search_fields = ("player__username",)


@admin.register(QueuedEmail)
class QueuedEmailAdmin(RecordAdmin):
    list_display = ("id", "email", "player", "queued_at", "problem")
    search_fields = ("email", "player__username")
