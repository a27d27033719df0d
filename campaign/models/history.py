"""How the season went."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.models.galaxy import Planet
from clans.models import Clan, Player
from core import clock
from core.models import Season


class ControlChange(models.Model):
    """A planet passing to another clan or to nobody."""

    class Cause(models.TextChoices):
        BATTLE = "battle", _("battle")
        MARKET = "market", _("market")
        SHADOW = "shadow", _("shadow influence")
        MEMBERSHIP = "membership", _("a member left")
        GRANT = "grant", _("grant")
        RULES = "rules", _("change of rules")
        RULING = "ruling", _("ruling")

    season = models.ForeignKey(Season, models.CASCADE, related_name="control_changes", verbose_name=_("season"))
    planet = models.ForeignKey(Planet, models.CASCADE, related_name="control_changes", verbose_name=_("planet"))
    turn = models.PositiveIntegerField(_("turn"))
    clan = models.ForeignKey(Clan, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("clan"))
    former_clan = models.ForeignKey(
        Clan, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("former clan")
    )
    owner = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("owner"))
    cause = models.CharField(_("cause"), max_length=10, choices=Cause)
    created_at = models.DateTimeField(_("time"), default=clock.now)

    class Meta:
        verbose_name = _("change of control")
        verbose_name_plural = _("changes of control")

    def __str__(self) -> str:
        return f"{self.planet}, {self.turn}"


class Standing(models.Model):
    """A clan's figures at one turn, for charts."""

    season = models.ForeignKey(
        Season, models.CASCADE, related_name="standings", db_index=False, verbose_name=_("season")
    )
    turn = models.PositiveIntegerField(_("turn"))
    clan = models.ForeignKey(Clan, models.PROTECT, related_name="standings", verbose_name=_("clan"))
    planets = models.PositiveIntegerField(_("planets"))
    influence = models.BigIntegerField(_("influence"))
    credits = models.BigIntegerField(_("credits"))
    income = models.BigIntegerField(_("income"))

    class Meta:
        verbose_name = _("standing")
        verbose_name_plural = _("standings")
        constraints = [models.UniqueConstraint(fields=["season", "turn", "clan"], name="one_standing_a_turn")]

    def __str__(self) -> str:
        return f"{self.clan}, {self.turn}"


class Ascent(models.Model):
    """A clan that has held every artefact world and technology since a turn."""

    season = models.OneToOneField(Season, models.CASCADE, related_name="+", verbose_name=_("season"))
    clan = models.ForeignKey(Clan, models.PROTECT, related_name="+", verbose_name=_("clan"))
    since_turn = models.PositiveIntegerField(_("turn"))

    class Meta:
        verbose_name = _("ascent")
        verbose_name_plural = _("ascents")

    def __str__(self) -> str:
        return str(self.clan)


class Victory(models.Model):
    """How a season ended. It has no clan if none held a planet or any influence."""

    class Condition(models.TextChoices):
        DOMINATION = "domination", _("domination")
        ASCENSION = "ascension", _("ascension")
        WEALTH = "wealth", _("wealth")
        LAST_TURN = "last_turn", _("most planets at the end")
        ORGANISER = "organiser", _("ended by the organiser")

    season = models.OneToOneField(Season, models.CASCADE, related_name="victory", verbose_name=_("season"))
    clan = models.ForeignKey(
        Clan, models.PROTECT, null=True, blank=True, related_name="victories", verbose_name=_("clan")
    )
    condition = models.CharField(_("condition"), max_length=12, choices=Condition)
    turn = models.PositiveIntegerField(_("turn"))

    class Meta:
        verbose_name = _("victory")
        verbose_name_plural = _("victories")

    def __str__(self) -> str:
        return f"{self.season}: {self.get_condition_display()}"
