from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

from accounts.api import account as account_api
from accounts.api import me as me_api
from accounts.api import players as players_api
from accounts.api import tokens as tokens_api
from accounts.views import account, commander, entry, language, own_data, players, recovery

urlpatterns: list[URLPattern | URLResolver] = [
    path("signup/", entry.signup, name="signup"),
    path("login/", entry.login, name="login"),
    path("logout/", entry.logout, name="logout"),
    path("setup/", entry.first_admin, name="first-admin"),
    path("recovery/", recovery.recovery, name="recovery"),
    path("recovery/password/", recovery.new_password, name="new-password"),
    path("language/", language.set_language, name="set_language"),
    path("players/<id:pk>/", players.player_page, name="player"),
    path("account/", account.account, name="account"),
    path("account/keep/", entry.keep_account, name="keep-account"),
    path("account/commander/", commander.commander, name="commander"),
    path("account/commander/save/", commander.save_commander, name="save-commander"),
    path("account/password/", account.change_password, name="change-password"),
    path("account/email/", account.change_email, name="change-email"),
    path("account/email/confirm/", recovery.confirm_email, name="confirm-email"),
    path("account/game-name/", account.change_game_name, name="change-game-name"),
    path("account/preferences/", account.change_preferences, name="change-preferences"),
    path("account/tokens/", account.issue_token, name="issue-token"),
    path("account/tokens/<id:pk>/revoke/", account.revoke_token, name="revoke-token"),
    path("account/discord/disconnect/", account.disconnect_discord, name="disconnect-discord"),
    path("account/export/", own_data.export, name="export-account"),
    path("account/delete/", own_data.delete, name="delete-account"),
]
if settings.DISCORD_ENABLED:
    urlpatterns.append(path("discord/", include("accounts.discord.urls")))

api_urlpatterns = [
    path("players/", players_api.PlayersView.as_view(), name="api-players"),
    path("players/<id:pk>/", players_api.PlayerView.as_view(), name="api-player"),
    path("tokens/", tokens_api.TokensView.as_view(), name="api-tokens"),
    path("tokens/<id:pk>/", tokens_api.TokenView.as_view(), name="api-token"),
    path("recovery/", account_api.RecoveryView.as_view(), name="api-recovery"),
    path("recovery/password/", account_api.ResetView.as_view(), name="api-new-password"),
    path("me/commander/", account_api.CommanderView.as_view(), name="api-commander"),
    path("me/password/", account_api.PasswordView.as_view(), name="api-password"),
    path("me/keep/", account_api.KeepView.as_view(), name="api-keep-account"),
    path("me/email/", account_api.EmailView.as_view(), name="api-email"),
    path("me/email/confirm/", account_api.EmailConfirmationView.as_view(), name="api-confirm-email"),
    path("me/discord/", account_api.DiscordView.as_view(), name="api-discord"),
    path("me/", me_api.MeView.as_view(), name="api-me"),
    path("me/export/", me_api.ExportView.as_view(), name="api-export-account"),
    path("me/delete/", me_api.DeletionView.as_view(), name="api-delete-account"),
]
