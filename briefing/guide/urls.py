from django.urls import path

from briefing.guide import api, views
from briefing.page.views import briefing

urlpatterns = [
    path("play/", views.play_now, name="play-now"),
    path("guide/home/", views.settle, name="guide-home"),
    path("guide/target/", views.suggest, name="guide-target"),
    path("guide/attack/<id:pk>/", views.attack, name="guide-attack"),
    path("guide/result/<id:pk>/", views.see_result, name="guide-result"),
    path("guide/skip/", views.skip, name="guide-skip"),
    path("guide/hide/", views.hide, {"hidden": True}, name="guide-hide"),
    path("guide/show/", views.hide, {"hidden": False}, name="guide-show"),
    path("away/", briefing, name="away"),
    path("away/dismiss/", views.dismiss_away, name="away-dismiss"),
]

api_urlpatterns = [
    path("guests/", api.Guests.as_view(), name="api-guests"),
    path("guide/", api.Guide.as_view(), name="api-guide"),
    path("guide/home/", api.GuideHome.as_view(), name="api-guide-home"),
    path("guide/target/", api.GuideTarget.as_view(), name="api-guide-target"),
    path("guide/attack/", api.GuideAttack.as_view(), name="api-guide-attack"),
]
