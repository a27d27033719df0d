from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from accounts.export import export_download
from accounts.forms import ConfirmationForm
from accounts.services.closing import delete_own_account
from clans.rights import signed_in
from core.web.forms import form_action, valid_form


@require_GET
@login_required
def export(request: HttpRequest) -> HttpResponse:
    return export_download(signed_in(request))


@form_action
def delete(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    delete_own_account(player=player, **valid_form(request, ConfirmationForm, player=player).cleaned_data)
    auth.logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("/")
