from django.urls import path

from seasons.membership import actions, api, join_requests

urlpatterns = [
    path("clans/found/", actions.found, name="clan-found"),
    path("clans/<id:pk>/join/", actions.join, name="clan-join"),
    path("clans/<id:pk>/leave/", actions.leave, name="clan-leave"),
    path("clans/<id:pk>/members/<id:member_id>/kick/", actions.kick, name="clan-kick"),
    path("join-requests/<id:pk>/accept/", join_requests.accept, name="join-request-accept"),
]

api_urlpatterns = [
    path("clans/", api.ClanList.as_view(), name="api-clans"),
    path("clans/<id:pk>/join/", api.ClanJoin.as_view(), name="api-clan-join"),
    path("clans/<id:pk>/leave/", api.ClanLeave.as_view(), name="api-clan-leave"),
    path("clans/<id:pk>/kick/", api.ClanKick.as_view(), name="api-clan-kick"),
    path("clans/<id:pk>/applications/", join_requests.ClanApply.as_view(), name="api-clan-apply"),
    path("clans/<id:pk>/invitations/", join_requests.ClanInvite.as_view(), name="api-clan-invite"),
    path("join-requests/", join_requests.JoinRequestList.as_view(), name="api-join-requests"),
    path("join-requests/<id:pk>/", join_requests.JoinRequestDetail.as_view(), name="api-join-request"),
    path("join-requests/<id:pk>/accept/", join_requests.JoinRequestAccept.as_view(), name="api-join-request-accept"),
]
