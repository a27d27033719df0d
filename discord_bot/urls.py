"""Only routed on a site that has a Discord application."""

from django.urls import path

from discord_bot import views

urlpatterns = [
    path("discord/interactions/", views.interactions, name="discord-interactions"),
    path("discord/link/", views.link_page, name="discord-link"),
]
