"""Every route of the site."""

from django.conf import settings
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.i18n import JavaScriptCatalog

api: list[URLPattern | URLResolver] = [
    path("", include("planetwars.api.urls")),
    path("", include("campaign.api.urls")),
    path("", include("market.api.urls")),
    path("", include("battles.api.urls")),
    path("", include("clans.api.urls")),
]

handler500 = "planetwars.web.outages.server_error"

urlpatterns = [
    path("api/v1/", include(api)),
    path("", include("briefing.map.urls")),
    path("", include("seasons.membership.urls")),
    path("", include("accounts.urls")),
    path("", include("notifications.urls")),
    path("", include("briefing.guide.urls")),
    path("", include("campaign.urls")),
    path("", include("market.urls")),
    path("", include("battles.urls")),
    path("", include("battles.matches.urls")),
    path("", include("clans.urls")),
    path("", include("clans.messaging.urls")),
    path("", include("core.art.urls")),
    path("", include("planetwars.ops.urls")),
    path("admin/", admin.site.urls),
    path("language/catalogue.js", JavaScriptCatalog.as_view(packages=["planetwars"]), name="javascript-catalog"),
]
if settings.DISCORD_BOT_ENABLED:
    urlpatterns.insert(0, path("", include("discord_bot.urls")))
