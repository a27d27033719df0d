"""Searching large tables: the named rows are found first, so that the large table is read by an index."""

from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.db.models import Q, QuerySet

MOST_MATCHES = 50
NAMED = {"player": ("clans", "username"), "clan": ("clans", "name"), "planet": ("campaign", "name")}


def matching(rows: QuerySet[Any], paths: Iterable[str], term: str) -> QuerySet[Any]:
    """The rows in which one of the fields, such as `text` or `player__username`, contains the term."""
    found = Q()
    for path in paths:
        key, _separator, field = path.partition("__")
        if field:
            others = rows.model._meta.get_field(key).related_model._default_manager
            found |= Q(**{f"{key}__in": others.filter(**{f"{field}__icontains": term})})
        else:
            found |= Q(**{f"{key}__icontains": term})
    return rows.filter(found)


def ids_named(term: str) -> dict[str, list[int]]:
    """The ids of the players, clans and planets with that name, or else with that in their name."""
    for test in ("iexact", "icontains"):
        found = {}
        for kind, (app, field) in NAMED.items():
            named = apps.get_model(app, kind)._default_manager.filter(**{f"{field}__{test}": term})
            found[kind] = list(named.order_by("-pk").values_list("pk", flat=True)[:MOST_MATCHES])
        if any(found.values()):
            break
    return found
