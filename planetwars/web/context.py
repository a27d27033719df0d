"""What every page's header shows. Each value is read only if the template uses it."""

from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from briefing.live.readers import Reader, page_state
from campaign.selectors.wallets import wallet_of
from clans.models import SiteSettings
from clans.rights import viewer
from core.actions.refusals import refusal_of
from core.events import latest_event_id
from core.web.old_seasons import old_season
from core.web.pages import shown_page
from core.web.requested_season import requested_season
from notifications.inbox import unread_count


def site(request: HttpRequest) -> dict[str, Any]:
    # Error pages are rendered too, some before a user is known and some because `?season=` was wrong.
    if not hasattr(request, "user") or refusal_of(requested_season, request):
        return {}
    season, player = requested_season(request), viewer(request)
    reader = Reader(player.pk, player.clan_id, player.role) if player else Reader()
    site_settings = cache(SiteSettings.read)
    return {
        "site_settings": site_settings,
        "site_name": SimpleLazyObject(lambda: site_settings().name),
        "season": season,
        "site_url": lambda: settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/"),
        "old_season": old_season(request),
        "wallet": SimpleLazyObject(lambda: wallet_of(season, player)) if season and player else None,
        "live_state": "" if old_season(request) else page_state(season, reader),
        "latest_event_id": SimpleLazyObject(lambda: latest_event_id(player)),
        "unread_count": cache(lambda: unread_count(player)) if player else 0,
        "refresh_url": shown_page(request).address() if request.method == "POST" else "",
    }
