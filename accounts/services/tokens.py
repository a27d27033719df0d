"""API tokens, stored hashed."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from knox.models import AuthToken

from accounts.models import ApiToken
from clans.models import Player
from core.actions.refusals import Missing
from core.events import recheck_sockets

# Knox reads all of a player's tokens on every request, and a careless bot makes one on every start.
MOST_TOKENS = 50


def tokens_of(player: Player) -> QuerySet[ApiToken]:
    """Knox deletes its own row when a token expires."""
    return player.api_tokens.filter(digest__in=AuthToken.objects.filter(user=player).values("digest")).order_by("-pk")


@transaction.atomic
def issue_token(*, player: Player, name: str = "") -> tuple[ApiToken, str]:
    """The new token and its text, which cannot be shown again. One too many pushes out the oldest."""
    secret, text = AuthToken.objects.create(player)
    token = player.api_tokens.create(
        digest=secret.digest, name=name, created_at=secret.created, expires_at=secret.expiry
    )
    for oldest in tokens_of(player)[MOST_TOKENS:]:
        revoke_token(player=player, token_id=oldest.pk)
    return token, text


@transaction.atomic
def revoke_token(*, player: Player, token_id: int) -> None:
    token = player.api_tokens.filter(pk=token_id).first()
    if token is None:
        raise Missing("not_found", _("You have no such token."))
    AuthToken.objects.filter(digest=token.digest).delete()
    token.delete()
    recheck_sockets(player.pk)


def revoke_all_tokens(player: Player) -> None:
    AuthToken.objects.filter(user=player).delete()
    player.api_tokens.all().delete()
    recheck_sockets(player.pk)
