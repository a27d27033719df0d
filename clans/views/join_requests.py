"""The forms that apply to a clan, invite to one, and withdraw or decline either."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from clans import texts
from clans.models import Clan, JoinRequest, Player
from clans.rights import signed_in
from clans.services.join_requests import apply_to_clan, drop_join_request, invite_to_clan
from clans.usernames import LONGEST_NAME
from clans.views.actions import member_of
from core.actions.refusals import Missing
from core.web.forms import form_action, valid_form


class ApplicationForm(forms.Form):
    note = forms.CharField(
        label=_("A word to the officers"),
        required=False,
        widget=forms.Textarea({"maxlength": texts.LONGEST_APPLICATION, "dir": "auto", "rows": 3}),
    )


class InvitationForm(forms.Form):
    invitee = forms.CharField(label=_("Player's name"), max_length=LONGEST_NAME)

    def clean_invitee(self) -> Player:
        try:
            return Player.objects.get_by_natural_key(self.cleaned_data["invitee"])
        except Player.DoesNotExist:
            raise forms.ValidationError(_("There is no player of that name.")) from None


def open_request(pk: int) -> JoinRequest:
    """A page may still show one that has been answered."""
    if (found := JoinRequest.objects.filter(pk=pk).first()) is None:
        raise Missing("not_found", _("That no longer exists."))
    return found


@form_action
def apply(request: HttpRequest, pk: int) -> None:
    note = valid_form(request, ApplicationForm).cleaned_data["note"]
    apply_to_clan(player=signed_in(request), clan=get_object_or_404(Clan, pk=pk), note=note)
    messages.success(request, _("Your application is with the officers. Their answer comes to your inbox."))


@form_action
def invite(request: HttpRequest, pk: int) -> None:
    officer, invitee = member_of(request, pk), valid_form(request, InvitationForm).cleaned_data["invitee"]
    invite_to_clan(player=officer, invitee=invitee)
    messages.success(request, _("%(player)s is invited.") % {"player": invitee})


@form_action
def drop(request: HttpRequest, pk: int) -> None:
    dropped = open_request(pk)
    drop_join_request(player=signed_in(request), request=dropped)
    invitation = dropped.kind == JoinRequest.Kind.INVITATION
    messages.success(request, _("The invitation is gone.") if invitation else _("The application is gone."))
