from django.db import models
from django.utils.translation import gettext_lazy as _

from clans.models import Player
from core import clock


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


class QueuedEmail(models.Model):
    """An email that waits to be sent: with a player it welcomes them or confirms their address; without one it
    recovers accounts.

    Its links are made only when it is sent, so none is stored.
    """

    email = models.EmailField(_("email address"))
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="queued_emails", verbose_name=_("player")
    )
    is_welcome = models.BooleanField(_("welcome"), default=False)
    queued_at = models.DateTimeField(_("created"), default=clock.now)
    problem = models.CharField(_("problem"), max_length=300, blank=True)

    class Meta:
        verbose_name = _("waiting email")
        verbose_name_plural = _("waiting emails")

    def __str__(self) -> str:
        return f"#{self.pk}"
