"""Searching the largest tables: find the named rows first, so that the large table is read by an index."""

from django.apps import apps

MOST_MATCHES = 50
_NAMED = {"player": ("clans", "username"), "clan": ("clans", "name"), "planet": ("campaign", "name")}


def ids_named(term: str) -> dict[str, list[int]]:
    """The ids of the players, clans and planets with that name, or else with that in their name."""
    for test in ("iexact", "icontains"):
        found = {}
        for kind, (app, field) in _NAMED.items():
            matching = apps.get_model(app, kind)._default_manager.filter(**{f"{field}__{test}": term})
            found[kind] = list(matching.order_by("-pk").values_list("pk", flat=True)[:MOST_MATCHES])
        if any(found.values()):
            break
    return found
