"""Every login passes here: the site's page and the API."""

from typing import Any

from django.contrib.auth import authenticate
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.limits import FAILURES_BY_ADDRESS, FAILURES_BY_NAME
from clans.models import Player
from core.actions.refusals import Forbidden, Refusal
from core.moved import present_permission
from core.text.names import name_key
from core.web.limits import client_address


class WrongLogin(Refusal):
    status = 401


class PlayerBackend(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> Player | None:
        counters = [(FAILURES_BY_NAME, name_key(username or ""))]
        if request is not None:
            counters.append((FAILURES_BY_ADDRESS, client_address(request)))
        for limit, subject in counters:
            limit.check(subject)
        player = super().authenticate(request, username, password, **kwargs)
        if player is None:
            for limit, subject in counters:
                limit.use(subject)
            return None
        require_open(player)
        return player

    def user_can_authenticate(self, user: Any) -> bool:
        """Whoever knows a closed account's password is told why it is closed."""
        return True

    def has_perm(self, user_obj: Any, perm: str, obj: Any = None) -> bool:
        return super().has_perm(user_obj, present_permission(perm), obj)

    def get_user(self, user_id: Any) -> Player | None:
        return Player.objects.select_related("clan").filter(pk=user_id, is_active=True).first()


def require_open(player: Player) -> None:
    if player.closure == Player.Closure.PENDING:
        raise Forbidden("account_pending", _("The organiser has not approved this account yet."))
    if player.closure == Player.Closure.BANNED:
        raise Forbidden("account_banned", _("The organiser has banned this account."))
    if not player.is_active:
        raise Forbidden("account_closed", _("This account is closed."))


def identify(request: HttpRequest, *, username: str, password: str) -> Player:
    player = authenticate(request, username=username, password=password)
    if player is None:
        raise WrongLogin("wrong_login", _("That name and password do not match."))
    return player
