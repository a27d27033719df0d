from django.urls import path

from clans.messaging import api, views
from clans.models import Clan, Player

urlpatterns = [
    path("messages/", views.threads, name="messages"),
    path("messages/clans/<id:pk>/", views.thread, {"model": Clan}, name="clan-thread"),
    path("messages/clans/<id:pk>/write/", views.write, {"model": Clan}, name="write-to-clan"),
    path("messages/players/<id:pk>/", views.thread, {"model": Player}, name="player-thread"),
    path("messages/players/<id:pk>/write/", views.write, {"model": Player}, name="write-to-player"),
    path("messages/players/<id:pk>/block/", views.block, name="block-sender"),
    path("messages/players/<id:pk>/unblock/", views.unblock, name="unblock-sender"),
    path("messages/<id:pk>/report/", views.report, name="report-message"),
]

api_urlpatterns = [
    path("messages/", api.MessageList.as_view(), name="api-messages"),
    path("messages/<id:pk>/report/", api.MessageReportView.as_view(), name="api-message-report"),
    path("blocks/", api.BlockList.as_view(), name="api-blocks"),
    path("blocks/<id:pk>/", api.BlockDetail.as_view(), name="api-block"),
]
