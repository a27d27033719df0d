"""The table twin as a request asks for it."""

from functools import cached_property
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.http import QueryDict
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from briefing.map.selectors.table import Row, find_planets, table_rows
from core.models import Season

PAGE_SIZE = 20
LONGEST_QUERY = 60
TEXT_COLUMNS = {"name": _("Planet"), "clan": _("Clan"), "owner": _("Owner")}
FIGURE_COLUMNS = {
    "influence": _("Most influence"),
    "ships": _("In orbit"),
    "defence": _("Defence"),
    "income": _("Income"),
}
COLUMNS = TEXT_COLUMNS | FIGURE_COLUMNS


class Heading(NamedTuple):
    key: str
    label: str | Promise
    is_figure: bool
    order: str
    next_sort: str


class PlanetTable:
    """`?q=` searches, `?sort=income` or `?sort=-income` sorts, and `?page=` turns the page."""

    def __init__(self, season: Season, parameters: QueryDict) -> None:
        self.season, self._page_number = season, parameters.get("page")
        self.query = parameters.get("q", "").strip()[:LONGEST_QUERY]
        sort = parameters.get("sort", "")
        self.sort = sort if sort.removeprefix("-") in COLUMNS else "name"
        self._column, self._descending = self.sort.removeprefix("-"), self.sort.startswith("-")

    @cached_property
    def page(self) -> "Page[int]":
        found = find_planets(self.season, query=self.query, column=self._column, descending=self._descending)
        return Paginator(found, PAGE_SIZE).get_page(self._page_number)

    @cached_property
    def rows(self) -> list[Row]:
        return table_rows(self.season, list(self.page))

    @property
    def headings(self) -> list[Heading]:
        shown = {"defence": self.season.rules.structures.enabled, "income": self.season.rules.uses_credits}
        return [self._heading(key) for key in COLUMNS if shown.get(key, True)]

    def _heading(self, key: str) -> Heading:
        is_figure, sorted_by = key in FIGURE_COLUMNS, key == self._column
        order = ("descending" if self._descending else "ascending") if sorted_by else ""
        descends_next = not self._descending if sorted_by else is_figure
        return Heading(key, COLUMNS[key], is_figure, order, f"-{key}" if descends_next else key)
