from django.db import models
from django.utils.translation import gettext_lazy as _

from core import clock
from core.models import Season


class GameServer(models.Model):
    """A program that may read and report one season's matches. Its token is stored hashed."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="+", verbose_name=_("season"))
    name = models.CharField(_("name"), max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    revoked = models.BooleanField(_("revoked"), default=False)
    created_at = models.DateTimeField(_("created"), default=clock.now)

    class Meta:
        verbose_name = _("game server")
        verbose_name_plural = _("game servers")

    def __str__(self) -> str:
        return self.name
