from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, re_path, reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.actions.refusals import Forbidden
from core.moved.table import MODELS


class OrganiserSite(admin.AdminSite):
    """It is made before the models are loaded, hence the imports inside its methods."""

    site_header = site_title = _("PlanetWars administration")
    index_title = _("Administration")
    enable_nav_sidebar = False

    def get_urls(self) -> list[Any]:
        from organiser import reports

        return [
            path("status/", self.admin_view(reports.status_page), name="status"),
            path("lookalikes/", self.admin_view(reports.lookalikes_page), name="lookalikes"),
            *(_moved_pages(old, new) for old, new in MODELS.items()),
            *super().get_urls(),
        ]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def in_the_readers_zone(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            from clans.time_zones import reader_zone

            # Not an override, since the page is rendered later. `PlayerMiddleware` restores the zone.
            timezone.activate(reader_zone(request))
            return view(request, *args, **kwargs)

        return super().admin_view(in_the_readers_zone, cacheable)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        from organiser.front_page import navigation

        return {**super().each_context(request), "navigation": navigation(request)}

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        from organiser.front_page import front_page

        return super().index(request, front_page(request))

    # Signing in and out and changing a password have limits and side effects, so the site's own pages do them.
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise Forbidden("not_staff", _("Only the site's organisers, moderators and referees can go there."))
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))

    def logout(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        from accounts.views.entry import logout

        return logout(request)

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("account")


def _moved_pages(old: str, new: str) -> URLPattern:
    """The admin's addresses name a model's app. 308 keeps a POST."""
    old, new = old.replace(".", "/"), new.replace(".", "/")

    def to_the_new_address(request: HttpRequest) -> HttpResponse:
        return redirect(request.get_full_path().replace(old, new, 1), permanent=True, preserve_request=True)

    return re_path(f"^{old}/", to_the_new_address)
