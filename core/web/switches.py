"""Routes that a season's rules can switch off."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.urls import URLPattern, resolve

from core.actions.current_season import rules_of
from core.actions.switches import require_enabled
from core.models import Season
from core.ruleset.switches import Switch
from core.web.requested_season import requested_season

View = Callable[..., HttpResponseBase]


def needing(switch: Switch, *routes: URLPattern) -> list[URLPattern]:
    """These routes, answering 409 in a season that has switched this off."""
    return [URLPattern(it.pattern, _guarded(it.callback, switch), it.default_args, it.name) for it in routes]


def is_switched_off(path: str, season: Season | None) -> bool:
    switch = _switch_at(path)
    return switch is not None and not rules_of(season).switches[switch]


@cache
def _switch_at(path: str) -> Switch | None:
    return getattr(resolve(path).func, "switch", None)


def _guarded(view: View, switch: Switch) -> View:
    @wraps(view)
    def handle(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        require_enabled(rules_of(requested_season(request)), switch)
        return view(request, *args, **kwargs)

    setattr(handle, "switch", switch)  # noqa: B010
    return handle
