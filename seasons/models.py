from django.db import models
from django.utils.translation import gettext_lazy as _

from clans.models import Clan
from core.models import Season


class Strategist(models.Model):
    """The AI that leads one clan through one season."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="+", db_index=False, verbose_name=_("season"))
    clan = models.ForeignKey(Clan, models.PROTECT, related_name="+", verbose_name=_("clan"))
    next_turn = models.PositiveIntegerField(_("turn"), default=0, help_text=_("The first turn it has not played."))

    class Meta:
        verbose_name = _("AI clan")
        verbose_name_plural = _("AI clans")
        constraints = [models.UniqueConstraint(fields=["season", "clan"], name="one_strategist_a_clan")]

    def __str__(self) -> str:
        return str(self.clan)
