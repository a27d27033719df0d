"""The pages behind links: recovery, a new password, a confirmed address."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.forms import NewPasswordForm, RecoveryForm
from accounts.services import email as mail
from accounts.services.passwords import owner_of_link, reset_password
from accounts.views.base import form_page, sign_in
from clans.rights import signed_in
from core.web.limits import client_address


def recovery(request: HttpRequest) -> HttpResponse:
    mail.require_email()

    def submit(email: str) -> HttpResponse:
        mail.request_recovery(email=email, address=client_address(request))
        messages.success(request, _("If an account has that address, an email with its name and a link is on its way."))
        return redirect("login")

    return form_page(request, "accounts/recovery.html", RecoveryForm, submit)


def new_password(request: HttpRequest) -> HttpResponse:
    token = request.GET.get("token", "")

    def submit(new_password: str) -> HttpResponse:
        response = sign_in(request, reset_password(token=token, new_password=new_password), reverse("briefing"))
        messages.success(request, _("Your new password is set."))
        return response

    return form_page(request, "accounts/new_password.html", NewPasswordForm, submit, owner=owner_of_link(token))


@login_required
def confirm_email(request: HttpRequest) -> HttpResponse:
    player, token = signed_in(request), request.GET.get("token", "")

    def submit() -> HttpResponse:
        mail.confirm_email(player=player, token=token)
        messages.success(request, _("Your email address is confirmed."))
        return redirect("account")

    email = mail.email_to_confirm(player, token)
    return form_page(request, "accounts/confirm_email.html", forms.Form, submit, email=email)
