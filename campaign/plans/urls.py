from django.urls import path

from campaign.models import Marker, ScheduledAttack
from campaign.plans import api, views

_MARKER, _ATTACK = {"model": Marker}, {"model": ScheduledAttack}

urlpatterns = [
    path("attacks/<id:pk>/join/", views.join, name="join-attack"),
    path("attacks/<id:pk>/share/<id:clan_id>/", views.share, _ATTACK, name="share-attack"),
    path("attacks/<id:pk>/unshare/<id:clan_id>/", views.unshare, _ATTACK, name="unshare-attack"),
    path("planets/<id:pk>/mark/", views.mark, name="place-marker"),
    path("markers/<id:pk>/remove/", views.unmark, name="remove-marker"),
    path("markers/<id:pk>/share/<id:clan_id>/", views.share, _MARKER, name="share-marker"),
    path("markers/<id:pk>/unshare/<id:clan_id>/", views.unshare, _MARKER, name="unshare-marker"),
]

api_urlpatterns = [
    path("plans/", api.PlansView.as_view(), name="api-plans"),
    path("attacks/<id:pk>/join/", api.JoinAttackView.as_view(), name="api-join-attack"),
    path("attacks/<id:pk>/allies/", api.SharesView.as_view(), _ATTACK, name="api-attack-allies"),
    path("attacks/<id:pk>/allies/<id:clan_id>/", api.ShareView.as_view(), _ATTACK, name="api-attack-ally"),
    path("markers/", api.MarkersView.as_view(), name="api-markers"),
    path("markers/<id:pk>/", api.MarkerView.as_view(), name="api-marker"),
    path("markers/<id:pk>/allies/", api.SharesView.as_view(), _MARKER, name="api-marker-allies"),
    path("markers/<id:pk>/allies/<id:clan_id>/", api.ShareView.as_view(), _MARKER, name="api-marker-ally"),
]
