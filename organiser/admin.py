"""Registers this package's admins, and those for Django's own groups and log."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from core.admin import RecordAdmin
from core.admin.log import deed_of, in_readers_words, subject_of
from organiser import clans, players, seasons  # noqa: F401 - they register the models
from organiser.roles import permission_labels


class GroupAdmin(RecordAdmin):
    list_display = ("name",)
    search_fields = ("name",)
    leading = ("members", "rights")

    @admin.display(description=_("members"))
    def members(self, group: Any) -> str:
        return ", ".join(group.user_set.order_by("username").values_list("username", flat=True)[:200])

    @admin.display(description=_("permissions"))
    def rights(self, group: Group) -> str:
        labels, granted = permission_labels(), group.permissions.values_list("codename", "name")
        return format_html_join("", "<div>{}</div>", sorted((labels.get(code, name),) for code, name in granted))


class LogEntryAdmin(RecordAdmin):
    list_display = ("action_time", "user", "about", "deed")
    list_filter = ("action_time",)
    list_select_related = ("content_type",)
    search_fields = ("user__username", "object_repr", "change_message")
    hidden = ("action_flag", "content_type", "object_id", "object_repr", "change_message")
    leading = ("about", "deed")

    @admin.display(description=_("what and why"))
    def deed(self, entry: LogEntry) -> str:
        return deed_of(entry)

    @admin.display(description=_("about"))
    def about(self, entry: LogEntry) -> str:
        address = entry.get_admin_url() if entry.object_id else None
        return format_html('<a href="{}">{}</a>', address, subject_of(entry)) if address else subject_of(entry)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        entry = super().get_object(request, object_id, from_field)
        return entry and in_readers_words(entry)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return super().changelist_view(request, {"title": _("Who did what, and why")})


def drop_foreign_admins() -> None:
    """Libraries register editable admins, some of which show tokens."""
    for model, registered in list(admin.site._registry.items()):
        if not isinstance(registered, RecordAdmin):
            admin.site.unregister(model)
    admin.site.register(Group, GroupAdmin)
    admin.site.register(LogEntry, LogEntryAdmin)
