"""The lists to which a row's page leads."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from django.contrib import admin
from django.http import HttpRequest
from django.utils.text import capfirst

from core.admin.addresses import BY_ID, list_of
from core.admin.search import NAMED


def related_lists(request: HttpRequest, subject: Any) -> list[tuple[str, str]]:
    """A label and an address for each kind of record that is about `subject`."""
    visible = (owner for owner in admin.site._registry.values() if owner.has_view_permission(request))
    return sorted(link for owner in visible for link in _links(owner, subject))


def _links(owner: Any, subject: Any) -> Iterator[tuple[str, str]]:
    label, address = str(capfirst(owner.opts.verbose_name_plural)), list_of(owner.model)
    if owner.searched_by_name and subject._meta.model_name in NAMED:
        yield label, f"{address}?{urlencode({'q': subject})}"
        return
    for key in owner.opts.concrete_fields:
        if key.related_model is not type(subject) or subject._meta.pk.name != "id":
            continue
        # Only an index can tell quickly that a list is empty.
        if not key.db_index or owner.model._default_manager.filter(**{key.name: subject}).exists():
            role = "" if key.name == subject._meta.model_name else f" ({key.verbose_name})"
            yield label + role, f"{address}?{key.name}{BY_ID}={subject.pk}"
