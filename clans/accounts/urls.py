from django.urls import path

from clans.accounts.api import players as players_api
from clans.accounts.api import tokens
from clans.accounts.views import entry, language, players

urlpatterns = [
    path("signup/", entry.signup, name="signup"),
    path("login/", entry.login, name="login"),
    path("logout/", entry.logout, name="logout"),
    path("setup/", entry.first_admin, name="first-admin"),
    path("language/", language.set_language, name="set_language"),
    path("players/<id:pk>/", players.player_page, name="player"),
    path("account/keep/", entry.keep_account, name="keep-account"),
]

api_urlpatterns = [
    path("players/", players_api.PlayersView.as_view(), name="api-players"),
    path("players/<id:pk>/", players_api.PlayerView.as_view(), name="api-player"),
    path("tokens/", tokens.TokensView.as_view(), name="api-tokens"),
    path("tokens/<id:pk>/", tokens.TokenView.as_view(), name="api-token"),
]
