"""The list of threads, a thread's page, and the targets of their forms."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from clans.mentions.readers import names_in_thread
from clans.messaging import services
from clans.messaging.threads import (
    Party,
    blocked_by,
    is_received,
    messages_with,
    readable_messages,
    thread_address,
    threads_of,
)
from clans.models import Clan, Player
from clans.rights import require_officer, signed_in
from clans.selectors.clans import living_clans
from clans.views.treaty_rows import offers_between
from core.actions.refusals import refusal_of
from core.web.fields import LinesField
from core.web.forms import form_action, page_form, valid_form
from core.web.pages import page_query, page_view
from core.web.requested_season import requested_season

PER_PAGE = 30


class MessageForm(forms.Form):
    text = LinesField(
        label=gettext_lazy("Your message"),
        max_length=services.LONGEST_MESSAGE,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
    )


class ReportForm(forms.Form):
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=services.LONGEST_REASON, required=False)


@page_view
@login_required
@never_cache
def threads(request: HttpRequest) -> HttpResponse:
    reader = signed_in(request)
    others = living_clans().filter(temperament="").exclude(pk=reader.clan_id or 0) if reader.is_officer else []
    page = Paginator(threads_of(reader), PER_PAGE).get_page(page_query(request).get("page"))
    context = {"page_obj": page, "clans": others, "blocked": blocked_by(reader)}
    return render(request, "clans/messages/threads.html", context)


@page_view
@login_required
@never_cache
def thread(request: HttpRequest, pk: int, model: type[Party]) -> HttpResponse:
    reader, party = signed_in(request), _party(model, pk)
    context: dict[str, Any] = {"party": party, "with_a_clan": model is Clan}
    if isinstance(party, Clan):
        require_officer(reader)
        context["offers"] = offers_between(requested_season(request), reader, party)
    page = Paginator(messages_with(reader, party), PER_PAGE).get_page(page_query(request).get("page"))
    names = names_in_thread(requested_season(request), reader, party)
    context |= {
        "page_obj": page,
        "lines": [(message, names.html(message.text), is_received(reader, message)) for message in page],
        "form": page_form(request, MessageForm),
        "refusal": refusal_of(services.check_message, reader, party),
    }
    return render(request, "clans/messages/thread.html", context)


@form_action
def write(request: HttpRequest, pk: int, model: type[Party]) -> HttpResponse:
    party = _party(model, pk)
    services.send_message(player=signed_in(request), to=party, **valid_form(request, MessageForm).cleaned_data)
    return redirect(thread_address(party))


@form_action
def report(request: HttpRequest, pk: int) -> None:
    player = signed_in(request)
    message = get_object_or_404(readable_messages(player), pk=pk)
    services.report_message(player=player, message=message, **valid_form(request, ReportForm).cleaned_data)
    messages.success(request, _("The moderators can now read this one message."))


@form_action
def block(request: HttpRequest, pk: int) -> None:
    sender = get_object_or_404(Player, pk=pk)
    services.block_sender(player=signed_in(request), sender=sender)
    messages.success(request, _("You have blocked %(player)s.") % {"player": sender})


@form_action
def unblock(request: HttpRequest, pk: int) -> None:
    player = signed_in(request)
    services.unblock_sender(player=player, sender=get_object_or_404(blocked_by(player), pk=pk))


def _party(model: type[Party], pk: int) -> Party:
    return get_object_or_404(Clan, pk=pk) if model is Clan else get_object_or_404(Player, pk=pk)
