"""What a clan means to do, beyond its scheduled attacks. Only the clan, and the allies that it tells, know of it."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.models.galaxy import Planet
from campaign.models.holdings import ScheduledAttack
from clans.models import Clan, Treaty
from core.models import Season


class Marker(models.Model):
    class Kind(models.TextChoices):
        ATTACK = "attack", pgettext_lazy("marker", "Attack")
        DEFEND = "defend", pgettext_lazy("marker", "Defend")
        BUILD = "build", pgettext_lazy("marker", "Build")
        AVOID = "avoid", pgettext_lazy("marker", "Avoid")

    ICONS = {"attack": "target", "defend": "shield", "build": "build", "avoid": "close"}

    season = models.ForeignKey(Season, models.CASCADE, related_name="+", verbose_name=_("season"))
    clan = models.ForeignKey(Clan, models.CASCADE, related_name="+", db_index=False, verbose_name=_("clan"))
    planet = models.ForeignKey(Planet, models.CASCADE, related_name="+", verbose_name=_("planet"))
    kind = models.CharField(_("kind"), max_length=6, choices=Kind)
    note = models.TextField(_("note"), blank=True)

    class Meta:
        verbose_name = _("marker")
        verbose_name_plural = _("markers")
        constraints = [models.UniqueConstraint(fields=["clan", "planet"], name="one_marker_a_planet")]

    def __str__(self) -> str:
        return f"{self.clan}, {self.planet}"

    @property
    def icon(self) -> str:
        return self.ICONS[self.kind]


class GarrisonPlan(models.Model):
    """The battle plan by which a clan defends a planet. It lies dormant while the planet is not the clan's."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="+", verbose_name=_("season"))
    planet = models.ForeignKey(Planet, models.CASCADE, related_name="+", db_index=False, verbose_name=_("planet"))
    clan = models.ForeignKey(Clan, models.CASCADE, related_name="+", verbose_name=_("clan"))
    plan = models.JSONField(_("battle plan"))

    class Meta:
        verbose_name = _("garrison plan")
        verbose_name_plural = _("garrison plans")
        constraints = [models.UniqueConstraint(fields=["planet", "clan"], name="one_garrison_plan_a_planet")]

    def __str__(self) -> str:
        return f"{self.clan}, {self.planet}"


class SharedPlan(models.Model):
    """Shows a marker, or the attack that a player's share belongs to, to an ally while this alliance is in force."""

    alliance = models.ForeignKey(Treaty, models.CASCADE, related_name="+", verbose_name=_("treaty"))
    ally = models.ForeignKey(Clan, models.CASCADE, related_name="+", verbose_name=_("ally"))
    marker = models.ForeignKey(
        Marker, models.CASCADE, null=True, blank=True, related_name="+", verbose_name=_("marker")
    )
    attack = models.ForeignKey(
        ScheduledAttack, models.CASCADE, null=True, blank=True, related_name="+", verbose_name=_("scheduled attack")
    )

    class Meta:
        verbose_name = _("shared plan")
        verbose_name_plural = _("shared plans")
        constraints = [
            models.CheckConstraint(
                condition=models.Q(marker=None, attack__isnull=False) | models.Q(marker__isnull=False, attack=None),
                name="a_marker_or_an_attack_is_shared",
            )
        ]

    def __str__(self) -> str:
        return str(self.marker or self.attack)
