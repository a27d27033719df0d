from discord_bot.urls import urlpatterns as bot
from planetwars.urls import urlpatterns as site

urlpatterns = [*bot, *site]
