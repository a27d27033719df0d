from django.db import models
from django.utils.translation import gettext_lazy as _

from clans.models import Clan, Player
from core.models import Season
from core.ruleset import Ruleset
from core.ruleset.maps import PlanetMap
from core.ruleset.structures import Kind, StructureType


class Planet(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="planets", verbose_name=_("season"))
    number = models.PositiveIntegerField(_("number"), help_text=_("Its place in the galaxy, from which chance draws."))
    name = models.CharField(_("name"), max_length=60)
    x = models.FloatField()
    y = models.FloatField()
    system = models.CharField(_("star system"), max_length=60, blank=True)
    moon_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="moons", verbose_name=_("moon of")
    )
    map_document = models.JSONField(_("map"))
    external_map = models.CharField(_("map in the other game"), max_length=200, blank=True)
    artefact = models.BooleanField(_("artefact world"), default=False)
    chickens = models.BooleanField(_("chickens"), default=False)

    clan = models.ForeignKey(
        Clan, models.PROTECT, null=True, blank=True, related_name="planets", verbose_name=_("clan")
    )
    owner = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="planets", verbose_name=_("owner")
    )
    # A plain number, because battles are a higher app.
    battle_id = models.BigIntegerField(_("running battle"), null=True, blank=True)

    class Meta:
        verbose_name = _("planet")
        verbose_name_plural = _("planets")
        constraints = [
            models.UniqueConstraint(fields=["season", "number"], name="planet_numbers_differ"),
            models.CheckConstraint(
                condition=models.Q(clan=None, owner=None) | models.Q(clan__isnull=False, owner__isnull=False),
                name="a_controlled_planet_has_an_owner",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def map(self) -> PlanetMap:
        return PlanetMap.model_validate(self.map_document)

    @property
    def biome(self) -> str:
        return self.map_document["biome"]

    @property
    def look(self) -> int:
        return self.map_document["look"]

    @property
    def is_moon(self) -> bool:
        return self.moon_of_id is not None

    def militia(self, rules: Ruleset) -> int:
        """The influence that a clan must exceed to control the planet."""
        return rules.influence.artefact_militia if self.artefact else rules.influence.militia


class Link(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="links", verbose_name=_("season"))
    a = models.ForeignKey(Planet, models.CASCADE, related_name="+", verbose_name=_("one end"))
    b = models.ForeignKey(Planet, models.CASCADE, related_name="+", verbose_name=_("other end"))

    class Meta:
        verbose_name = _("link")
        verbose_name_plural = _("links")
        constraints = [
            models.UniqueConstraint(fields=["a", "b"], name="one_link_between_two_planets"),
            models.CheckConstraint(condition=models.Q(a__lt=models.F("b")), name="a_link_starts_at_the_lower_id"),
        ]

    def __str__(self) -> str:
        return f"{self.a} – {self.b}"


class Structure(models.Model):
    INTACT = 100

    season = models.ForeignKey(
        Season, models.CASCADE, related_name="structures", db_index=False, verbose_name=_("season")
    )
    planet = models.ForeignKey(Planet, models.CASCADE, related_name="structures", verbose_name=_("planet"))
    type = models.CharField(_("type"), max_length=50)
    kind = models.CharField(_("kind"), max_length=20)
    level = models.PositiveSmallIntegerField(_("level"), default=1)
    site = models.PositiveSmallIntegerField(_("site"), null=True, blank=True)
    health_percent = models.PositiveSmallIntegerField(_("health"), default=INTACT, help_text=_("0 is a ruin."))
    experience = models.BigIntegerField(_("experience"), default=0)

    builder_clan = models.ForeignKey(
        Clan, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("builder's clan")
    )
    captor = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("captor")
    )
    captor_clan = models.ForeignKey(
        Clan, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("captor's clan")
    )
    captured_until_turn = models.PositiveIntegerField(_("captured until turn"), null=True, blank=True)
    upgrades_allowed = models.BooleanField(_("upgrades allowed"), default=True)

    class Meta:
        verbose_name = _("structure")
        verbose_name_plural = _("structures")
        indexes = [models.Index(fields=["season", "kind"])]
        constraints = [
            models.UniqueConstraint(fields=["planet", "site"], name="one_structure_on_a_site"),
            models.CheckConstraint(
                condition=models.Q(health_percent__lte=100, level__gte=1), name="structure_in_range"
            ),
        ]

    def __str__(self) -> str:
        return self.type

    @property
    def working(self) -> bool:
        return self.health_percent > 0

    @property
    def clearable(self) -> bool:
        return self.site is not None and self.kind != Kind.WORMHOLE

    @property
    def holder_id(self) -> int | None:
        """The player it works for."""
        return self.captor_id or self.planet.owner_id

    @property
    def holding_clan_id(self) -> int | None:
        return self.captor_clan_id or self.planet.clan_id

    def type_in(self, rules: Ruleset) -> StructureType:
        return rules.structure_types[self.type]
