from django.urls import path

from briefing.map import views
from briefing.map.api import views as api
from briefing.page.api import BriefingView
from briefing.page.views import briefing

urlpatterns = [
    path("", views.galaxy, name="galaxy"),
    path("briefing/", briefing, name="briefing"),
]
api_urlpatterns = [
    path("galaxy/", api.GalaxyView.as_view(), name="api-galaxy"),
    path("galaxy/timelapse/", api.TimelapseView.as_view(), name="api-timelapse"),
    path("galaxy/outlook/", api.OutlookView.as_view(), name="api-outlook"),
    path("events/", api.EventsView.as_view(), name="api-events"),
    path("briefing/", BriefingView.as_view(), name="api-briefing"),
]
