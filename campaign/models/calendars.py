from django.db import models
from django.utils.translation import gettext_lazy as _

from clans.models import Clan, Player


class CalendarKey(models.Model):
    """The secret in a player's calendar address. It is good for one stay in one clan."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+", verbose_name=_("player"))
    clan = models.ForeignKey(Clan, models.CASCADE, related_name="+", verbose_name=_("clan"))
    member_since = models.DateTimeField(_("member since"))
    secret = models.CharField(max_length=43, unique=True)

    class Meta:
        verbose_name = _("calendar address")
        verbose_name_plural = _("calendar addresses")

    def __str__(self) -> str:
        return str(self.player)
