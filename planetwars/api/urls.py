"""API routes that span apps."""

from django.urls import path

from accounts.urls import api_urlpatterns as accounts
from battles.matches.urls import api_urlpatterns as matches
from briefing.guide.urls import api_urlpatterns as guide
from briefing.map.urls import api_urlpatterns as galaxy_map
from notifications.urls import api_urlpatterns as notifications
from planetwars.api.schema import SchemaView
from planetwars.api.time import ServerTimeView
from seasons.membership.urls import api_urlpatterns as membership

urlpatterns = [
    path("schema/", SchemaView.as_view(), name="api-schema"),
    path("time/", ServerTimeView.as_view(), name="api-time"),
    *galaxy_map,
    *accounts,
    *membership,
    *notifications,
    *guide,
    *matches,
]
