"""The inbox, its settings, unsubscribing, and the forms of a clan's webhook."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts.services.preferences import set_preferences
from clans.rights import signed_in
from clans.time_zones import reader_zone
from core.actions.refusals import refusal_of
from core.events import KINDS
from core.web.forms import form_action, page_form, valid_form
from core.web.limits import limit_request
from core.web.pages import page_query, page_view
from notifications.battle_lines import lines_of
from notifications.choices import check_email, choices_of, stop_email
from notifications.forms import ChoicesForm, ReadForm, WebhookForm
from notifications.inbox import NOTIFICATIONS_KEPT_FOR, event_path, mark_read, notifications_of
from notifications.letters import subscriber
from notifications.mail import change_choices
from notifications.models import Channel
from notifications.webhooks import services as webhooks

PAGE_SIZE = 30


@page_view
@never_cache
@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    page = Paginator(notifications_of(signed_in(request)), PAGE_SIZE).get_page(page_query(request).get("page"))
    told = zip(page, lines_of(list(page)), strict=True)
    rows = [(row, KINDS[row.event.kind].icon, line.html, event_path(row.event)) for row, line in told]
    context = {"page_obj": page, "rows": rows, "newest": max((row.pk for row in page), default=0)}
    return render(request, "notifications/inbox.html", context | {"days": NOTIFICATIONS_KEPT_FOR.days})


@form_action
def read(request: HttpRequest) -> None:
    mark_read(player=signed_in(request), **valid_form(request, ReadForm).cleaned_data)


@page_view
@never_cache
@login_required
def choices(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    chosen = choices_of(player)
    initial = {**chosen.topics, "quiet_from": chosen.quiet_from, "quiet_until": chosen.quiet_until}
    context = {
        "form": page_form(request, ChoicesForm, initial=initial | {"time_zone": player.time_zone}),
        "zone": reader_zone(request),
        "channels": [it for it in Channel.choices if settings.DISCORD_BOT_ENABLED or it[0] != Channel.DISCORD],
        "has_discord": settings.DISCORD_BOT_ENABLED,
        "no_email": refusal_of(check_email, player),
    }
    return render(request, "notifications/settings.html", context)


@form_action
def save(request: HttpRequest) -> None:
    player, form = signed_in(request), valid_form(request, ChoicesForm)
    chosen = form.choices()
    with transaction.atomic():
        change_choices(player=player, choices=chosen)
        if "time_zone" in request.POST:
            set_preferences(player=player, time_zone=form.cleaned_data["time_zone"])
    messages.success(request, _("Your choices are saved."))


@csrf_exempt  # Mail programs post here (RFC 8058). The signed token is the proof.
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def unsubscribe(request: HttpRequest) -> HttpResponse:
    """A GET only asks, because scanners open every link in an email."""
    player, done = subscriber(request.GET.get("token", "")), request.method == "POST"
    if done:
        limit_request(request)
        stop_email(player=player)
    return render(request, "notifications/unsubscribe.html", {"name": player.username, "done": done})


@sensitive_post_parameters("url")
@form_action
def set_webhook(request: HttpRequest, pk: int) -> None:
    webhooks.require_keeper(signed_in(request), pk)
    webhooks.set_webhook(player=signed_in(request), clan_id=pk, **valid_form(request, WebhookForm).cleaned_data)
    messages.success(request, _("The webhook is saved. Send a test to see that it works."))


@form_action
def send_test(request: HttpRequest, pk: int) -> None:
    webhooks.send_test(player=signed_in(request), clan_id=pk)
    messages.success(request, _("A test message is on its way."))


@form_action
def remove_webhook(request: HttpRequest, pk: int) -> None:
    webhooks.remove_webhook(player=signed_in(request), clan_id=pk)
    messages.success(request, _("The webhook is removed."))
