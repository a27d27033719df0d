from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.utils.translation import gettext_lazy as _

from clans.models.clans import Clan
from clans.usernames import LONGEST_GAME_NAME, LONGEST_NAME, validate_username
from core import clock
from core.models import Season
from core.ruleset import standard
from core.text.names import name_key


def starting_rating() -> int:
    return standard().players.starting_rating


class PlayerManager(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(username_key=name_key(username or ""))


class Player(AbstractUser):
    class Closure(models.TextChoices):
        """Why an account is not active."""

        PENDING = "pending", _("waiting for approval")
        BANNED = "banned", _("banned")
        DELETED = "deleted", _("deleted")

    class Role(models.TextChoices):
        MEMBER = "member", _("member")
        OFFICER = "officer", _("officer")
        FOUNDER = "founder", _("founder")

    OFFICER_ROLES = (Role.OFFICER, Role.FOUNDER)

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(_("name"), max_length=LONGEST_NAME, unique=True, validators=[validate_username])
    username_key = models.TextField(unique=True, editable=False)
    closure = models.CharField(_("restriction"), max_length=8, choices=Closure, blank=True)
    session_epoch = models.PositiveIntegerField(default=0, editable=False)
    discord_id = models.CharField(_("Discord id"), max_length=32, blank=True, editable=False)
    game_name = models.CharField(_("name in the other game"), max_length=LONGEST_GAME_NAME, blank=True)
    invitation = models.ForeignKey(
        "clans.Invitation", models.SET_NULL, null=True, blank=True, related_name="players", verbose_name=_("invitation")
    )
    language = models.CharField(_("language"), max_length=8, choices=settings.LANGUAGES, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    # What the player's browser last said, for email where they have chosen nothing.
    browser_language = models.CharField(_("language of the browser"), max_length=8, blank=True, editable=False)
    browser_zone = models.CharField(_("time zone of the browser"), max_length=64, blank=True, editable=False)
    is_guest = models.BooleanField(_("guest"), default=False)
    is_ai = models.BooleanField(_("AI"), default=False)

    # An open socket sets `last_seen_at`, any request `last_active_at`, and only a browser's request `last_visit_at`.
    last_seen_at = models.DateTimeField(_("last seen"), null=True, blank=True)
    last_active_at = models.DateTimeField(_("last active"), default=clock.now)
    last_visit_at = models.DateTimeField(_("last visit"), default=clock.now)
    previous_visit_ended_at = models.DateTimeField(null=True, blank=True)

    xp = models.BigIntegerField(_("XP"), default=0)
    rating = models.IntegerField(_("rating"), default=starting_rating)
    battles_fought = models.PositiveIntegerField(_("campaign battles fought"), default=0)
    # For good: passed in some season, vouched for, or come by roster, invitation or approval.
    past_probation = models.BooleanField(_("past probation"), default=False)

    clan = models.ForeignKey(
        Clan, models.PROTECT, null=True, blank=True, related_name="members", verbose_name=_("clan")
    )
    role = models.CharField(_("role"), max_length=8, choices=Role, blank=True)
    joined_clan_at = models.DateTimeField(_("joined the clan"), null=True, blank=True)
    barred_in_season = models.ForeignKey(
        Season, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("barred from clans in")
    )
    barred_until_turn = models.PositiveIntegerField(_("barred from clans until turn"), default=0)

    commander_name = models.CharField(_("commander"), max_length=40, blank=True)
    perks = models.JSONField(_("perks"), default=list, blank=True)
    doctrine_style = models.CharField(_("style"), max_length=10, default="balanced")
    doctrine_raids = models.BooleanField(_("raids structures"), default=False)
    doctrine_keeps = models.BooleanField(_("keeps captures"), default=True)

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.UniqueConstraint(
                fields=["discord_id"], condition=~models.Q(discord_id=""), name="one_player_for_each_discord_account"
            ),
            models.CheckConstraint(
                condition=models.Q(closure="") | models.Q(is_active=False), name="closed_accounts_are_inactive"
            ),
        ]

    def __str__(self) -> str:
        return self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Here rather than in a service, because Django's own commands create players too.
        self.username_key = name_key(self.username)
        super().save(*args, **kwargs)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username

    def get_session_auth_hash(self) -> str:
        """Raising `session_epoch` ends every session for good, so that lifting a ban revives none."""
        return f"{super().get_session_auth_hash()}{self.session_epoch}"

    @property
    def mail_language(self) -> str:
        return self.language or self.browser_language or settings.LANGUAGE_CODE

    @property
    def is_officer(self) -> bool:
        return self.role in self.OFFICER_ROLES
