from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from core import clock


class Clan(models.Model):
    name = models.CharField(_("name"), max_length=40)
    name_key = models.TextField(editable=False)
    tag = models.CharField(_("tag"), max_length=6)
    tag_key = models.TextField(editable=False)
    colour = models.CharField(_("colour"), max_length=7)
    emblem = models.PositiveSmallIntegerField(_("emblem"), default=0)
    icon_digest = models.CharField(max_length=16, blank=True, editable=False)
    description = models.TextField(_("description"), blank=True)
    password = models.CharField(max_length=128, blank=True, editable=False)
    takes_applications = models.BooleanField(_("takes applications"), default=False)
    temperament = models.CharField(_("temperament"), max_length=20, blank=True, help_text=_("Only AI clans have one."))
    founded_at = models.DateTimeField(_("founded"), default=clock.now)
    dissolved_at = models.DateTimeField(_("dissolved"), null=True, blank=True)

    class Meta:
        verbose_name = _("clan")
        verbose_name_plural = _("clans")
        constraints = [
            models.UniqueConstraint(fields=["name_key"], name="clan_names_differ"),
            models.UniqueConstraint(fields=["tag_key"], name="clan_tags_differ"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def icon_url(self) -> str:
        return reverse("clan-icon", args=[self.pk, self.icon_digest]) if self.icon_digest else ""

    @property
    def has_password(self) -> bool:
        return bool(self.password)

    @property
    def is_ai(self) -> bool:
        return bool(self.temperament)


class ClanIcon(models.Model):
    """In the database, so that it commits with its clan and every web process can serve it."""

    clan = models.OneToOneField(Clan, models.CASCADE, primary_key=True, related_name="+", verbose_name=_("clan"))
    webp = models.BinaryField()

    class Meta:
        verbose_name = _("clan icon")
        verbose_name_plural = _("clan icons")

    def __str__(self) -> str:
        return str(self.clan)
