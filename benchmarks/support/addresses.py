"""Every page, read from the URLconf so that a new one cannot be left out."""

import re
from collections.abc import Iterator

from django.contrib import admin
from django.urls import URLPattern, URLResolver, get_resolver, reverse

# Not pages: the API, the admin (whose lists follow), downloads, and what monitors and scripts fetch.
_NO_PAGE = re.compile(r"^/(api/|admin/|bare/|metrics|healthz|account/export/)|\.(csv|ics|js|webp)$")
_PARAMETER = re.compile(r"<[^>]+>")
VARIANTS = [
    "/?planet=1",
    "/?view=table",
    "/?view=table&sort=-influence",
    "/?view=table&q=an",
    "/practice/?planet=1",
]


def pages() -> list[str]:
    """With 1 for every id. Some are only targets of forms, and answer a GET with 405."""
    routes = (route for route in routes_of(get_resolver(), "/") if not _NO_PAGE.search(route))
    return [*dict.fromkeys(_PARAMETER.sub("1", route) for route in routes), *VARIANTS]


def admin_pages() -> list[str]:
    models = sorted((model._meta.app_label, model._meta.model_name) for model in admin.site._registry)
    return [reverse("admin:index"), *(reverse(f"admin:{app}_{model}_changelist") for app, model in models)]


def routes_of(resolver: URLResolver, prefix: str) -> Iterator[str]:
    for entry in resolver.url_patterns:
        route = f"{prefix}{entry.pattern}"
        yield from [route] if isinstance(entry, URLPattern) else routes_of(entry, route)
