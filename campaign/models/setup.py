"""What the organiser adds to a season: homes, a picture, house rules, announcements and changes of rules."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.models.galaxy import Planet
from clans.models import Clan
from core import clock
from core.models import Season, StoredRuleset
from core.models.seasons import ruleset_by_digest
from core.ruleset.differences import Difference, differences


class Home(models.Model):
    """A planet that a clan controls from the start, or from when it has its first member."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="homes", verbose_name=_("season"))
    planet = models.OneToOneField(Planet, models.CASCADE, related_name="+", verbose_name=_("planet"))
    clan = models.ForeignKey(Clan, models.PROTECT, related_name="+", verbose_name=_("clan"))
    granted = models.BooleanField(_("handed over"), default=False)

    class Meta:
        verbose_name = _("starting planet")
        verbose_name_plural = _("starting planets")

    def __str__(self) -> str:
        return str(self.planet)


class Backdrop(models.Model):
    """The picture behind the map. Its place and size are in the planets' coordinates."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="+", verbose_name=_("season"))
    webp = models.BinaryField()
    fingerprint = models.CharField(max_length=16, editable=False)
    left = models.FloatField(_("left edge"))
    top = models.FloatField(_("top edge"))
    width = models.FloatField(_("width"))
    height = models.FloatField(_("height"))

    class Meta:
        verbose_name = _("backdrop")
        verbose_name_plural = _("backdrops")

    def __str__(self) -> str:
        return str(self.season)

    @property
    def url(self) -> str:
        return reverse("backdrop", args=[self.pk, self.fingerprint])


class HouseRules(models.Model):
    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="+", verbose_name=_("season"))
    text = models.TextField(_("text"))
    changed_at = models.DateTimeField(_("changed"), default=clock.now)

    class Meta:
        verbose_name = verbose_name_plural = _("house rules")

    def __str__(self) -> str:
        return str(self.season)


class Announcement(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="announcements", verbose_name=_("season"))
    title = models.CharField(_("title"), max_length=100)
    text = models.TextField(_("text"), blank=True)
    created_at = models.DateTimeField(_("created"), default=clock.now)

    class Meta:
        verbose_name = _("announcement")
        verbose_name_plural = _("announcements")

    def __str__(self) -> str:
        return self.title


class RuleChange(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="rule_changes", verbose_name=_("season"))
    turn = models.PositiveIntegerField(_("turn"))
    before = models.ForeignKey(StoredRuleset, models.PROTECT, related_name="+", verbose_name=_("Before"))
    after = models.ForeignKey(StoredRuleset, models.PROTECT, related_name="+", verbose_name=_("After"))
    note = models.TextField(_("note"), blank=True)
    created_at = models.DateTimeField(_("created"), default=clock.now)

    class Meta:
        verbose_name = _("change of rules")
        verbose_name_plural = _("changes of rules")

    def __str__(self) -> str:
        return f"{self.season}, {self.turn}"

    @property
    def differences(self) -> list[Difference]:
        return differences(ruleset_by_digest(self.before_id), ruleset_by_digest(self.after_id))
