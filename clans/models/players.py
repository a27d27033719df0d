from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _

from clans.models.clans import Clan
from core.models import Season
from core.names import name_key
from core.ruleset import standard


def starting_rating() -> int:
    return standard().players.starting_rating


class Player(AbstractUser):
    class Role(models.TextChoices):
        MEMBER = "member", _("member")
        OFFICER = "officer", _("officer")
        FOUNDER = "founder", _("founder")

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username_key = models.TextField(unique=True, editable=False)
    is_ai = models.BooleanField(_("AI"), default=False)
    last_seen_at = models.DateTimeField(_("last seen"), null=True, blank=True)

    xp = models.BigIntegerField(_("XP"), default=0)
    rating = models.IntegerField(_("rating"), default=starting_rating)

    clan = models.ForeignKey(Clan, models.PROTECT, null=True, blank=True, related_name="members")
    role = models.CharField(_("role"), max_length=8, choices=Role, blank=True)
    joined_clan_at = models.DateTimeField(null=True, blank=True)
    barred_in_season = models.ForeignKey(Season, models.SET_NULL, null=True, blank=True, related_name="+")
    barred_until_turn = models.PositiveIntegerField(default=0)

    commander_name = models.CharField(_("commander"), max_length=40, blank=True)
    perks = models.JSONField(_("perks"), default=list, blank=True)
    doctrine_style = models.CharField(_("style"), max_length=10, default="balanced")
    doctrine_raids = models.BooleanField(_("raids structures"), default=False)
    doctrine_keeps = models.BooleanField(_("keeps captures"), default=True)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Here rather than in a service, because Django's own commands create players too.
        self.username_key = name_key(self.username)
        super().save(*args, **kwargs)

    @property
    def is_officer(self) -> bool:
        return self.role in (self.Role.OFFICER, self.Role.FOUNDER)
