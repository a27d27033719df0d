from django.urls import path

from clans.accounts import urls as people
from planetwars.accounts import api

urlpatterns = [*people.urlpatterns]

api_urlpatterns = [
    *people.api_urlpatterns,
    path("me/", api.MeView.as_view(), name="api-me"),
]
