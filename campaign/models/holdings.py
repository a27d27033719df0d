"""Balances. Only the ledger changes them."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.models.galaxy import Planet
from clans.models import Clan, Player
from core import clock
from core.models import Season


class Wallet(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="wallets", verbose_name=_("season"))
    player = models.ForeignKey(Player, models.PROTECT, related_name="wallets", verbose_name=_("player"))
    credits = models.PositiveBigIntegerField(_("credits"), default=0)
    escrow = models.PositiveBigIntegerField(_("credits in escrow"), default=0)
    ships = models.PositiveBigIntegerField(_("ships"), default=0)
    ships_set_aside = models.PositiveBigIntegerField(_("ships set aside"), default=0)
    idle_turns = models.PositiveIntegerField(_("turns towards the next ship"), default=0)

    class Meta:
        verbose_name = _("wallet")
        verbose_name_plural = _("wallets")
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="one_wallet_a_season")]

    def __str__(self) -> str:
        return str(self.player)


class Treasury(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="treasuries", verbose_name=_("season"))
    clan = models.ForeignKey(Clan, models.PROTECT, related_name="treasuries", verbose_name=_("clan"))
    credits = models.PositiveBigIntegerField(_("credits"), default=0)

    class Meta:
        verbose_name = _("treasury")
        verbose_name_plural = _("treasuries")
        constraints = [models.UniqueConstraint(fields=["season", "clan"], name="one_treasury_a_season")]

    def __str__(self) -> str:
        return str(self.clan)


class PlanetHolding(models.Model):
    """What a player has at a planet. Changing clans empties it, so `clan` stays true, in past seasons too."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="+", verbose_name=_("season"))
    planet = models.ForeignKey(Planet, models.CASCADE, db_index=False, verbose_name=_("planet"))
    player = models.ForeignKey(Player, models.PROTECT, verbose_name=_("player"))
    clan = models.ForeignKey(Clan, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("clan"))

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.player}, {self.planet}"


class Influence(PlanetHolding):
    points = models.PositiveBigIntegerField(_("points"), default=0)
    shadow = models.PositiveBigIntegerField(_("shadow"), default=0)

    class Meta:
        verbose_name = _("influence")
        verbose_name_plural = _("influence")
        default_related_name = "influence"
        constraints = [models.UniqueConstraint(fields=["planet", "player"], name="one_influence_a_planet")]

    @property
    def total(self) -> int:
        return self.points + self.shadow


class Fleet(PlanetHolding):
    """A player's ships in orbit. They stay here during their battle, and are spent with its result."""

    ships = models.PositiveBigIntegerField(_("ships"), default=0)
    gate_ships = models.PositiveBigIntegerField(
        _("ships through a gate"), default=0, help_text=_("Those that came through a jump gate.")
    )
    arrived_turn = models.PositiveIntegerField(_("turn of arrival"), default=0)
    plan = models.JSONField(_("battle plan"), null=True, blank=True)

    class Meta:
        verbose_name = _("fleet")
        verbose_name_plural = _("fleets")
        default_related_name = "fleets"
        constraints = [models.UniqueConstraint(fields=["planet", "player"], name="one_fleet_a_planet")]


class ScheduledAttack(models.Model):
    """One player's share. Clan mates join with rows of their own for the same planet and time."""

    class Status(models.TextChoices):
        SCHEDULED = "scheduled", _("scheduled")
        LAUNCHED = "launched", _("launched")
        DONE = "done", _("done")
        CANCELLED = "cancelled", _("cancelled")
        FAILED = "failed", _("failed")

    class Ending(models.TextChoices):
        """How launched ships left orbit."""

        FOUGHT = "fought", _("fought")
        DESTROYED = "destroyed", _("destroyed in orbit")
        RETURNED = "returned", _("returned")
        CANCELLED = "cancelled", _("cancelled")

    season = models.ForeignKey(Season, models.CASCADE, related_name="attacks", verbose_name=_("season"))
    planet = models.ForeignKey(Planet, models.CASCADE, related_name="attacks", verbose_name=_("planet"))
    player = models.ForeignKey(Player, models.PROTECT, related_name="attacks", verbose_name=_("player"))
    clan = models.ForeignKey(Clan, models.PROTECT, related_name="attacks", verbose_name=_("clan"))
    ships = models.PositiveBigIntegerField(_("ships"))
    when_ready = models.BooleanField(_("takes its ships at launch"), default=False)
    at = models.DateTimeField(_("time"), help_text=_("It is fought in the first turn at or after this time."))
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.SCHEDULED)
    ending = models.CharField(_("ending"), max_length=10, choices=Ending, blank=True)
    battle_id = models.BigIntegerField(_("battle"), null=True, blank=True)
    created_at = models.DateTimeField(_("created"), default=clock.now)
    plan = models.JSONField(_("battle plan"), null=True, blank=True)

    class Meta:
        verbose_name = _("scheduled attack")
        verbose_name_plural = _("scheduled attacks")
        indexes = [models.Index(fields=["season", "status", "at"])]

    def __str__(self) -> str:
        return f"{self.player}, {self.planet}"
