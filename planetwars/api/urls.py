"""API routes that span apps."""

from django.urls import path

from planetwars.accounts.urls import api_urlpatterns as accounts
from planetwars.api.schema import SchemaView
from planetwars.guide.urls import api_urlpatterns as guide
from planetwars.map.urls import api_urlpatterns as galaxy_map
from planetwars.membership.urls import api_urlpatterns as membership
from planetwars.notifications.urls import api_urlpatterns as notifications

urlpatterns = [
    path("schema/", SchemaView.as_view(), name="api-schema"),
    *galaxy_map,
    *accounts,
    *membership,
    *notifications,
    *guide,
]
