"""The admin of one model: a record to read, and the operations that its class declares."""

import inspect
from functools import cached_property, partial
from typing import Any, ClassVar

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.urls import URLPattern, path, reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from core.actions.refusals import refusal_of
from core.admin.addresses import BY_ID
from core.admin.filters import CappedPaginator
from core.admin.log import in_readers_words
from core.admin.operations import Operation, operation_page
from core.admin.related import related_lists
from core.admin.search import matching
from core.text.numbers import parse_id
from core.text.secret_fields import is_secret


class CheckedChangeList(ChangeList):
    def get_filters(self, request: HttpRequest) -> Any:
        for name, values in request.GET.lists():
            for value in values:
                if "\0" in value or (name.endswith(BY_ID) and refusal_of(parse_id, value, name)):
                    raise IncorrectLookupParameters
        return super().get_filters(request)

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        if not (self.query or self.get_filters_params()):
            self.full_result_count = self.result_count  # Or the page would offer to "show all".


class RecordAdmin(admin.ModelAdmin):
    """Nothing can be added, edited or deleted. A row's page shows all its fields but secrets and `hidden`."""

    hidden: tuple[str, ...] = ()
    leading: tuple[str, ...] = ()  # The fields and methods with which a row's page begins.
    searched_by_name = False  # Its `search` takes the name of a player, clan or planet.
    public_page = ""  # The name of the site's own page for a row.

    actions = None
    ordering: ClassVar[tuple[str, ...]] = ("-pk",)
    paginator = CappedPaginator
    list_per_page = 50
    list_max_show_all = 0
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    preserve_filters = False

    @cached_property
    def operations(self) -> list[Operation]:
        declared = (value for owner in reversed(inspect.getmro(type(self))) for value in vars(owner).values())
        return [value for value in declared if isinstance(value, Operation)]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def may_run(self, request: HttpRequest, chosen: Operation, subject: Any) -> bool:
        return self.has_view_permission(request) and request.user.has_perm(f"{self.opts.app_label}.{chosen.key}")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        fields = [field for field in self.opts.concrete_fields if not isinstance(field, models.BinaryField)]
        names = [field.name for field in fields if not is_secret(field.name)]
        return [*self.leading, *(name for name in names if name not in (*self.hidden, *self.leading))]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return self.get_fields(request, obj)

    def get_list_select_related(self, request: HttpRequest) -> Any:
        """Named one by one, since Django's own choice leaves out every key that may be null."""
        further = () if isinstance(self.list_select_related, bool) else self.list_select_related
        return [*(name for name in self._foreign_keys if name in self.list_display), *further]

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Django allows any of a model's own fields, and `?seed__gt=` would give away a secret bit by bit."""
        if lookup.endswith(BY_ID) and lookup.removesuffix(BY_ID) in self._foreign_keys:
            return True
        field, _separator, test = lookup.partition("__")
        declared = {getattr(entry, "parameter_name", entry) for entry in self.list_filter}
        return field in declared and test in ("", "exact", "isnull", "gte", "lt")

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return CheckedChangeList

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        listing: Any = super().get_changelist_instance(request)
        listing.search_help_text = self.search_hint()
        return listing

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        if not object_id.isprintable() or (object_id.isdecimal() and len(object_id) > 18):
            return None
        return super().get_object(request, object_id)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """`#12` finds the row with that id."""
        term = search_term.strip()
        if term.startswith("#") and not refusal_of(parse_id, term[1:], "id"):
            return queryset.filter(pk=term[1:]), False
        return (self.search(request, queryset, term) if term else queryset), False

    def search(self, request: HttpRequest, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        return matching(rows, self.search_fields, term)

    def search_hint(self) -> str:
        if self.searched_by_name:
            return _("The name of a player, clan or planet, or an id like #12.")
        fields: Any = (self.opts.get_field(path.partition("__")[0]) for path in self.search_fields)
        labels = ", ".join(dict.fromkeys(str(field.verbose_name) for field in fields))
        return _("Searches %(fields)s, or finds an id like #12.") % {"fields": labels}

    def get_view_on_site_url(self, obj: Any = None) -> str | None:
        return reverse(self.public_page, args=[obj.pk]) if obj and self.public_page else None

    def get_urls(self) -> list[URLPattern]:
        routes = [
            path(
                f"do/{chosen.key}/" if chosen.on_list else f"<str:object_id>/do/{chosen.key}/",
                self.admin_site.admin_view(partial(self._operation_view, chosen=chosen)),
                name=chosen.key,
            )
            for chosen in self.operations
        ]
        return [*routes, *super().get_urls()]

    def buttons(self, request: HttpRequest, subject: Any = None) -> list[dict[str, Any]]:
        """The operations that this user can run now, on a row or else on the list."""
        arguments = [] if subject is None else [subject.pk]
        return [
            {"operation": chosen, "url": reverse(f"admin:{chosen.key}", args=arguments)}
            for chosen in self.operations
            if chosen.on_list == (subject is None)
            and self.may_run(request, chosen, subject)
            and chosen.offered(subject)
        ]

    def page_context(self, request: HttpRequest, subject: Any) -> dict[str, Any]:
        """More for a row's page."""
        return {}

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        title = capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(
            request, {"title": title, "buttons": self.buttons(request), **(extra_context or {})}
        )

    def history_view(self, request: HttpRequest, object_id: str, extra_context: dict[str, Any] | None = None) -> Any:
        response: Any = super().history_view(request, object_id, extra_context)
        for entry in getattr(response, "context_data", {}).get("action_list", ()):
            in_readers_words(entry)
        return response

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        subject = kwargs["obj"]
        context |= {"title": str(subject), "subtitle": None, "buttons": self.buttons(request, subject)}
        context |= {"related_lists": related_lists(request, subject), **self.page_context(request, subject)}
        context["unlinked"] = [name for name in self._foreign_keys if not self._may_follow(request, name)]
        return super().render_change_form(request, context, *args, **kwargs)

    def _may_follow(self, request: HttpRequest, key: str) -> bool:
        """Django links a foreign key whether or not the reader may open its page."""
        target: Any = self.opts.get_field(key).related_model
        return self.admin_site.is_registered(target) and self.admin_site.get_model_admin(target).has_view_permission(
            request
        )

    @cached_property
    def _foreign_keys(self) -> list[str]:
        return [field.name for field in self.opts.concrete_fields if field.is_relation]

    def _operation_view(self, request: HttpRequest, chosen: Operation, object_id: str = "") -> HttpResponseBase:
        subject = None if chosen.on_list else self.get_object(request, object_id)
        if not self.may_run(request, chosen, subject):
            raise PermissionDenied
        if subject is None and not chosen.on_list:
            raise Http404
        return operation_page(request, self, chosen, subject)
