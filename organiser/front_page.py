"""The admin's navigation, and its front page: where the season stands and what wants doing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import QueuedEmail
from battles.matches.models import GameServer, Stage
from battles.matches.selectors.listing import disputed_matches, open_matches
from battles.matches.selectors.referees import REFEREE_PERMISSION
from battles.models import Battle
from clans.models import Clan, Invitation, MessageReport, Player, SiteSettings
from core.actions.current_season import current_season
from core.admin import list_of, page_of
from core.models import Job, Season, World
from core.processes import status
from notifications.models import Webhook
from organiser.summary import outcome_sentence


@dataclass(frozen=True)
class Todo:
    text: str
    address: str
    urgent: bool = False


def navigation(request: HttpRequest) -> list[dict[str, Any]]:
    pages = [
        (_("Seasons"), list_of(Season), "core.view_season"),
        (_("Battles"), list_of(Battle), "battles.view_battle"),
        (_("Players"), list_of(Player), "clans.view_player"),
        (_("Clans"), list_of(Clan), "clans.view_clan"),
        (_("Invitations"), list_of(Invitation), "clans.view_invitation"),
        (_("Lookalikes"), reverse("admin:lookalikes"), "accounts.view_knownaddress"),
        (_("Status"), reverse("admin:status"), "core.view_job"),
        (_("Log"), list_of(LogEntry), "admin.view_logentry"),
    ]
    return [
        {"label": label, "address": address, "here": request.path.startswith(address)}
        for label, address, permission in pages
        if request.user.has_perm(permission)
    ]


def buttons_for(request: HttpRequest, model: Any, subject: Any = None) -> list[dict[str, Any]]:
    registered: Any = admin.site.get_model_admin(model)
    return registered.buttons(request, subject)


def front_page(request: HttpRequest) -> dict[str, Any]:
    season = current_season()
    return {
        "current": season,
        "current_page": page_of(season) if season and request.user.has_perm("core.view_season") else "",
        "season_waits": season is None or season.status != Season.Status.RUNNING,
        "outcome": outcome_sentence(season) if season else "",
        "advice": _advice(season),
        "season_buttons": buttons_for(request, Season) + (buttons_for(request, Season, season) if season else []),
        "site_buttons": [
            each
            for model in (Invitation, SiteSettings, Webhook, GameServer, World)
            for each in buttons_for(request, model)
        ],
        "site_settings": SiteSettings.read(),
        "people": Player.objects.filter(is_ai=False, is_active=True).count(),
        "steps": list(_waiting(request, season)),
    }


def _advice(season: Season | None) -> str:
    match season and season.status:
        case None:
            return _("Begin by creating a season. You see its galaxy before anything is stored.")
        case Season.Status.PREPARING:
            return _("Look the galaxy over, and bring the players in. Then start the season.")
        case Season.Status.RUNNING:
            return _("The season runs by itself.")
        case Season.Status.PAUSED:
            return _("Nothing moves until you resume.")
    return _("Accounts and clans carry over to the next season, and this one stays readable.")


def _waiting(request: HttpRequest, season: Season | None) -> Iterator[Todo]:
    may = request.user.has_perm
    if may("core.view_job"):
        if status.backlog().longest_wait > status.SILENCE_ALLOWED * 4:
            yield Todo(_("Work is overdue. Is a worker running?"), reverse("admin:status"), urgent=True)
        if count := Job.objects.filter(set_aside=True).count():
            text = ngettext("%(count)s job kept failing.", "%(count)s jobs kept failing.", count)
            yield Todo(text % {"count": count}, reverse("admin:status"), urgent=True)
    if may("accounts.view_queuedemail") and (stuck := QueuedEmail.objects.exclude(problem="").order_by("pk").last()):
        text = _("The mail server has not taken an email: %(problem)s") % {"problem": stuck.problem}
        yield Todo(text, list_of(QueuedEmail), urgent=True)
    if may("clans.approve_player") and (count := Player.objects.filter(closure=Player.Closure.PENDING).count()):
        text = ngettext("%(count)s player waits for approval.", "%(count)s players wait for approval.", count)
        yield Todo(text % {"count": count}, f"{list_of(Player)}?closure__exact=pending")
    if may("clans.view_messagereport") and (count := MessageReport.objects.count()):
        text = ngettext("%(count)s message was reported.", "%(count)s messages were reported.", count)
        yield Todo(text % {"count": count}, list_of(MessageReport))
    if may("notifications.view_webhook") and (webhook := Webhook.objects.filter(clan=None, active=False).first()):
        yield Todo(_("The public webhook is switched off."), page_of(webhook), urgent=True)
    if season and season.rules.fought_elsewhere and may(REFEREE_PERMISSION):
        yield from _waiting_for_referees(season)


def _waiting_for_referees(season: Season) -> Iterator[Todo]:
    if count := disputed_matches(season).count():
        text = ngettext("%(count)s match is disputed.", "%(count)s matches are disputed.", count)
        yield Todo(text % {"count": count}, reverse("match-queue"), urgent=True)
    if not season.rules.players_report and (count := open_matches(season).filter(open_stage=Stage.TO_PLAY).count()):
        text = ngettext("%(count)s battle waits for its result.", "%(count)s battles wait for their results.", count)
        yield Todo(text % {"count": count}, reverse("match-queue"))
