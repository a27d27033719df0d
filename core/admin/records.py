"""Events, jobs and what else the core keeps. Seasons are in `organiser`, which can reach their services."""

import json
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from core import clock
from core.actions import jobs
from core.admin.base import RecordAdmin
from core.admin.filters import SeasonFilter, choice_filter
from core.admin.operations import operation
from core.admin.search import ids_named
from core.events import event_text
from core.events.kinds import KINDS
from core.models import Event, EventTag, Heartbeat, IdempotencyRecord, Job, LimitCount, StoredRuleset


@admin.register(Event)
class EventAdmin(RecordAdmin):
    list_display = ("id", "created_at", "season", "turn", "sentence", "audience")
    list_filter = (SeasonFilter, "audience", choice_filter("kind", _("kind"), KINDS.keys))
    search_fields = ("kind",)
    searched_by_name = True
    sortable_by = ()
    leading = ("sentence",)

    @admin.display(description=_("what happened"))
    def sentence(self, event: Event) -> str:
        return event_text(event)

    def search(self, request: HttpRequest, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        named = Q()
        for kind, ids in ids_named(term).items():
            named |= Q(kind=kind, object_id__in=ids)
        return rows.filter(pk__in=EventTag.objects.filter(named).values("event_id"))


@admin.register(EventTag)
class EventTagAdmin(RecordAdmin):
    list_display = ("id", "event", "kind", "object_id")
    list_filter = (choice_filter("kind", _("kind"), lambda: ("battle", "clan", "planet", "player")),)
    search_fields = ("object_id",)
    sortable_by = ()


@admin.register(Job)
class JobAdmin(RecordAdmin):
    list_display = ("id", "kind", "object_id", "due_at", "running", "attempts", "set_aside")
    list_filter = ("set_aside", "running", "kind")
    search_fields = ("kind", "last_error")
    hidden = ("last_error", "ticket")
    leading = ("error",)

    @admin.display(description=_("last error"))
    def error(self, job: Job) -> str:
        return format_html("<pre>{}</pre>", job.last_error) if job.last_error else "-"

    @operation(
        _("Retry"),
        _("The job gets a new round of attempts at once. Work that is already done is not done twice."),
        offered=lambda job: job.set_aside or job.due_at <= clock.now(),
    )
    def retry_job(self, request: HttpRequest, job: Job) -> None:
        jobs.retry(job)


@admin.register(StoredRuleset)
class StoredRulesetAdmin(RecordAdmin):
    search_fields = ("digest",)
    hidden = ("document",)
    leading = ("rules",)

    @admin.display(description=_("rules"))
    def rules(self, stored: StoredRuleset) -> str:
        return format_html("<pre>{}</pre>", json.dumps(json.loads(stored.document), indent=2, ensure_ascii=False))


@admin.register(IdempotencyRecord)
class IdempotencyRecordAdmin(RecordAdmin):
    list_display = ("id", "player_id", "status", "created_at")
    list_filter = ("created_at",)
    search_fields = ("player_id",)
    hidden = ("fingerprint", "headers")
    sortable_by = ()


@admin.register(Heartbeat)
class HeartbeatAdmin(RecordAdmin):
    list_display = ("name", "seen_at")
    search_fields = ("name",)


@admin.register(LimitCount)
class LimitCountAdmin(RecordAdmin):
    list_display = ("key", "used")
    search_fields = ("key",)
