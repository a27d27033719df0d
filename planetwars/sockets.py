"""Every socket of the site."""

from django.urls import path

from planetwars.web.news import NewsSocket

websocket_urlpatterns = [
    path("ws/events/", NewsSocket.as_asgi()),
]
