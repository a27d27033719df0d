from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.models import Planet
from clans.models import Player
from core.models import Season


class GuideProgress(models.Model):
    """What the guide cannot tell from the campaign itself."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+", verbose_name=_("player"))
    hidden = models.BooleanField(_("hidden"), default=False)
    passed = models.JSONField(_("steps passed"), default=list, help_text="The steps that were seen or skipped.")
    target = models.ForeignKey(
        Planet, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("target")
    )
    settled_in = models.ForeignKey(
        Season,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="A guest gets one start a season.",
        verbose_name=_("given a start in"),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("progress in the guide")

    def __str__(self) -> str:
        return str(self.player)
