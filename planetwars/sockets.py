"""Every socket of the site."""

from django.urls import path

from battles.sockets import BattleSocket
from briefing.live.socket import TabSocket
from briefing.sockets import NewsSocket

websocket_urlpatterns = [
    path("ws/events/", NewsSocket.as_asgi()),
    path("ws/tab/", TabSocket.as_asgi()),
    path("ws/battles/<id:pk>/", BattleSocket.as_asgi()),
]
