"""Filters and paging whose cost does not grow with the table."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from core.actions.refusals import refusal_of
from core.models import Season
from core.text.numbers import parse_id

SEASONS_LISTED = 12


class CappedPaginator(Paginator):
    """Stops counting at `MOST_ROWS`. A search or a filter reaches the rest."""

    MOST_ROWS = 10_000

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return rows.order_by().values("pk")[: self.MOST_ROWS].count()

    @property
    def capped(self) -> bool:
        return self.count >= self.MOST_ROWS


class SeasonFilter(admin.SimpleListFilter):
    title = _("season")
    parameter_name = "season__id__exact"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[Any, str]]:
        return list(Season.objects.order_by("-pk").values_list("pk", "name")[:SEASONS_LISTED])

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        wanted = self.value()
        if wanted is None:
            return queryset
        if refusal_of(parse_id, wanted, "season"):
            raise IncorrectLookupParameters
        return queryset.filter(season_id=wanted)


def choice_filter(field: str, heading: Promise, values: Callable[[], Iterable[str]]) -> type[admin.SimpleListFilter]:
    """A filter on known values. Django's own would read the whole table to find them."""

    class ChoiceFilter(admin.SimpleListFilter):
        title: Any = heading
        parameter_name = field

        def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[Any, str]]:
            return [(value, value.replace("_", " ")) for value in sorted(values())]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            return queryset.filter(**{field: self.value()}) if self.value() else queryset

    return ChoiceFilter
