from django.urls import path

from seasons.membership import actions, api

urlpatterns = [
    path("clans/found/", actions.found, name="clan-found"),
    path("clans/<id:pk>/join/", actions.join, name="clan-join"),
    path("clans/<id:pk>/leave/", actions.leave, name="clan-leave"),
    path("clans/<id:pk>/members/<id:member_id>/kick/", actions.kick, name="clan-kick"),
]

api_urlpatterns = [
    path("clans/", api.ClanList.as_view(), name="api-clans"),
    path("clans/<id:pk>/join/", api.ClanJoin.as_view(), name="api-clan-join"),
    path("clans/<id:pk>/leave/", api.ClanLeave.as_view(), name="api-clan-leave"),
    path("clans/<id:pk>/kick/", api.ClanKick.as_view(), name="api-clan-kick"),
]
