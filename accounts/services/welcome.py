"""Accounts that the organiser makes for people, who claim them with a link."""

import secrets
from datetime import timedelta
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core import signing
from django.db.models import QuerySet
from django.urls import reverse

from clans.models import Player

LINK_LASTS = timedelta(days=14)
# In place of a password. It tells these accounts from those of guests and Discord players, who have none either.
UNCLAIMED = f"{UNUSABLE_PASSWORD_PREFIX}unclaimed-"


def no_password_yet() -> str:
    return UNCLAIMED + secrets.token_urlsafe(16)


def unclaimed_players() -> QuerySet[Player]:
    """Nobody has ever been in these accounts, so a link to one takes nothing from anybody."""
    return Player.objects.filter(
        password__startswith=UNCLAIMED, last_login=None, is_active=True, is_staff=False, is_superuser=False
    )


def welcome_link(player: Player) -> str:
    """It sets the first password, and lapses with that, with a sign-in, or when the roster corrects the address."""
    query = urlencode({"token": f"{player.pk}.{_signer(player).sign('welcome')}"})
    return f"{settings.SITE_URL}{reverse('new-password')}?{query}"


def is_welcome_proof(player: Player, proof: str) -> bool:
    try:
        _signer(player).unsign(proof, max_age=LINK_LASTS)
    except signing.BadSignature:
        return False
    return unclaimed_players().filter(pk=player.pk).exists()


def _signer(player: Player) -> signing.TimestampSigner:
    return signing.TimestampSigner(sep=".", salt=f"welcome {player.pk} {player.password} {player.email}")
