from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.models import Planet
from clans.models import Player
from core import clock
from core.models import Season


class RoomEntry(models.Model):
    """A player in the battle room. It stays while they fight."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="room", db_index=False, verbose_name=_("season"))
    player = models.ForeignKey(Player, models.CASCADE, related_name="room_entries", verbose_name=_("player"))
    autopilot = models.BooleanField(_("autopilot"), default=True)
    mercenary = models.BooleanField(_("mercenary"), default=False)
    for_attack = models.BooleanField(_("only for a scheduled attack"), default=False)
    entered_at = models.DateTimeField(_("entered"), default=clock.now)
    waiting_since = models.DateTimeField(_("waiting since"), default=clock.now)

    class Meta:
        verbose_name = _("battle room entry")
        verbose_name_plural = _("battle room entries")
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="in_the_room_once")]

    def __str__(self) -> str:
        return str(self.player)


class WaitReason(models.Model):
    """Why a fleet got no battle in the last turn, kept so that its player hears each reason once."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="+", verbose_name=_("season"))
    planet = models.ForeignKey(
        Planet, models.CASCADE, related_name="wait_reasons", db_index=False, verbose_name=_("planet")
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False, verbose_name=_("player"))
    cause = models.CharField(_("cause"), max_length=20)

    class Meta:
        verbose_name = _("reason for waiting")
        verbose_name_plural = _("reasons for waiting")

    def __str__(self) -> str:
        return self.cause
