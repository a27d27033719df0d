import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clans.models.players import Player
from core import clock


def new_code() -> str:
    return secrets.token_urlsafe(18)


class SiteSettings(models.Model):
    """The one row of what the organiser decides for the whole site."""

    ID = 1

    class SignUp(models.TextChoices):
        OPEN = "open", _("open to anybody")
        INVITATION = "invitation", _("by invitation")
        APPROVAL = "approval", _("on approval")

    id = models.PositiveSmallIntegerField(primary_key=True, default=ID, editable=False)
    name = models.CharField(_("site name"), max_length=60, default="PlanetWars")
    sign_up = models.CharField(_("sign-up"), max_length=10, choices=SignUp, default=SignUp.OPEN)
    guests_allowed = models.BooleanField(
        _("guests may play"), default=False, help_text=_("Guests need neither an invitation nor approval.")
    )
    setup_secret = models.CharField(max_length=32, default=new_code, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def read(cls) -> "SiteSettings":
        """The row, or the defaults while nobody has saved one."""
        return cls.objects.first() or cls()


class Invitation(models.Model):
    code = models.CharField(max_length=32, unique=True, default=new_code, editable=False)
    note = models.CharField(_("note"), max_length=100, blank=True)
    uses_left = models.PositiveIntegerField(_("uses left"), default=1)
    expires_at = models.DateTimeField(_("expires"), null=True, blank=True)
    created_by = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("created by")
    )
    created_at = models.DateTimeField(_("created"), default=clock.now)

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return self.note or f"#{self.pk}"

    @property
    def link(self) -> str:
        return f"{settings.SITE_URL}{reverse('signup')}?invitation={self.code}"


class ApiToken(models.Model):
    """Gives one of Knox's hashed tokens an id and a name. A foreign key would make the migrations circular."""

    digest = models.CharField(max_length=128, unique=True, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="api_tokens", verbose_name=_("player"))
    name = models.CharField(_("name"), max_length=40, blank=True)
    created_at = models.DateTimeField(_("created"))
    expires_at = models.DateTimeField(_("expires"))

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return self.name or f"#{self.pk}"


class KnownAddress(models.Model):
    """A network address that a player came from, stored only as a keyed hash."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="known_addresses", db_index=False, verbose_name=_("player")
    )
    digest = models.CharField(max_length=64, db_index=True)
    seen_at = models.DateTimeField(_("last seen"), default=clock.now)

    class Meta:
        verbose_name = _("known address")
        verbose_name_plural = _("known addresses")
        constraints = [models.UniqueConstraint(fields=["player", "digest"], name="one_row_for_each_address")]

    def __str__(self) -> str:
        return self.digest[:8]


class Letter(models.Model):
    """An email that waits to be sent: with a player it confirms their address, without one it recovers accounts.

    Its links are made only when it is sent, so none is stored.
    """

    email = models.EmailField(_("email address"))
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="letters", verbose_name=_("player")
    )

    class Meta:
        verbose_name = _("waiting email")
        verbose_name_plural = _("waiting emails")

    def __str__(self) -> str:
        return f"#{self.pk}"
