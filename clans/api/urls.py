from django.urls import path

from clans.api import board, clans
from clans.mentions.api import MentionsView
from clans.messaging.urls import api_urlpatterns as messaging

urlpatterns = [
    path("clans/<id:pk>/", clans.ClanDetail.as_view(), name="api-clan"),
    path("clans/<id:pk>/icon/", clans.ClanIconView.as_view(), name="api-clan-icon"),
    path("clans/<id:pk>/members/", clans.ClanMembers.as_view(), name="api-clan-members"),
    path("clans/<id:pk>/officers/", clans.ClanOfficers.as_view(), name="api-clan-officers"),
    path("clans/<id:pk>/officers/<id:player_id>/", clans.ClanOfficer.as_view(), name="api-clan-officer"),
    path("clans/<id:pk>/founder/", clans.ClanFounder.as_view(), name="api-clan-founder"),
    path("clans/<id:pk>/board/", board.Board.as_view(), name="api-clan-board"),
    path("clans/<id:pk>/board/<id:post_id>/", board.BoardPost.as_view(), name="api-clan-post"),
    path("clans/<id:pk>/board/<id:post_id>/pin/", board.BoardPin.as_view(), name="api-clan-pin"),
    path("mentions/", MentionsView.as_view(), name="api-mentions"),
    *messaging,
]
