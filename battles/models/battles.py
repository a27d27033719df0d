import json
import zlib
from collections.abc import Iterable

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from battles.engine import ENGINE_VERSION, LogEntry, Setup
from campaign.models import Planet
from clans.models import Clan, Player
from core import clock
from core.models import Season, StoredRuleset
from core.models.seasons import ruleset_by_digest
from core.ruleset import Ruleset
from core.ruleset.maps import PlanetMap


class Side(models.TextChoices):
    ATTACKER = "attacker", _("attacker")
    DEFENDER = "defender", _("defender")


class Battle(models.Model):
    """`seed` and `snapshot` are secret until the battle is over. A practice battle has no season and no planet."""

    class Status(models.TextChoices):
        RUNNING = "running", _("running")
        FINISHED = "finished", _("finished")
        CALLED_OFF = "called_off", _("called off")

    class Kind(models.TextChoices):
        INVASION = "invasion", _("invasion")
        INSURGENCY = "insurgency", _("insurgency")
        PRACTICE = "practice", _("practice")

    class Opposition(models.TextChoices):
        PLAYERS = "players", _("players")
        MILITIA = "militia", _("militia")
        CHICKENS = "chickens", _("chickens")

    class Walkover(models.TextChoices):
        """Why the winners are paid as for a win against militia, and get no rating."""

        THROWN = "thrown", _("resigned before a unit was killed")
        FORFEITED = "forfeited", _("forfeited")

    season = models.ForeignKey(
        Season, models.CASCADE, null=True, blank=True, related_name="battles", db_index=False, verbose_name=_("season")
    )
    planet = models.ForeignKey(
        Planet, models.CASCADE, null=True, blank=True, related_name="battles", verbose_name=_("planet")
    )
    season_turn = models.PositiveIntegerField(_("turn of the season"), default=0)
    name = models.CharField(_("name"), max_length=60)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    opposition = models.CharField(_("defended by"), max_length=8, choices=Opposition)
    refereed = models.BooleanField(_("fought in another game"), default=False)
    guided = models.BooleanField(_("guided"), default=False)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.RUNNING)
    winner = models.CharField(_("winner"), max_length=8, choices=Side, blank=True)
    walkover = models.CharField(_("won without a fight"), max_length=10, choices=Walkover, blank=True)

    # As they were at the start. A practice battle's owner is the player who started it.
    attacking_clan = models.ForeignKey(
        Clan, models.PROTECT, null=True, blank=True, related_name="+", db_index=False, verbose_name=_("attacking clan")
    )
    controlling_clan = models.ForeignKey(
        Clan,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        verbose_name=_("controlling clan"),
    )
    owner = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", db_index=False, verbose_name=_("owner")
    )
    reasons = models.JSONField(_("why the teams are so"), default=list, blank=True)

    ruleset = models.ForeignKey(
        StoredRuleset, models.PROTECT, related_name="+", db_index=False, verbose_name=_("ruleset")
    )
    engine_version = models.PositiveSmallIntegerField(_("engine version"), default=ENGINE_VERSION)
    map_document = models.JSONField(_("map"))
    setup_document = models.JSONField(_("set-up"))
    seed = models.BigIntegerField(_("seed"))

    revision = models.PositiveIntegerField(
        _("revision"), default=0, help_text="Rises with each change, so a stale step is dropped."
    )
    turn = models.PositiveIntegerField(pgettext_lazy("of a battle", "turn"), default=0)
    snapshot = models.JSONField(null=True, blank=True, help_text="Null before the first step and after the last.")
    board = models.JSONField(null=True, blank=True, help_text="What players see of the snapshot.")
    shops = models.JSONField(default=list, blank=True, help_text="The options of each commander in person.")
    clocks = models.JSONField(default=dict, blank=True, help_text="When each commander's time for this turn ends.")
    outcome = models.JSONField(
        _("outcome"), null=True, blank=True, help_text="Set by the last move, before the result is applied."
    )

    started_at = models.DateTimeField(_("started"), default=clock.now)
    deadline = models.DateTimeField(_("deadline"))
    paused_at = models.DateTimeField(_("paused"), null=True, blank=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)
    referee = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", db_index=False, verbose_name=_("referee")
    )

    class Meta:
        verbose_name = _("battle")
        verbose_name_plural = _("battles")
        permissions = [("report_battle", "Can report a battle's result as its referee")]
        indexes = [models.Index(fields=["season", "id"]), models.Index(fields=["season", "status", "id"])]
        constraints = [
            models.UniqueConstraint(
                fields=["planet"], condition=models.Q(status="running"), name="one_battle_on_a_planet"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Ruleset:
        return ruleset_by_digest(self.ruleset_id)

    @property
    def setup(self) -> Setup:
        return Setup.model_validate(self.setup_document)

    @property
    def map(self) -> PlanetMap:
        return PlanetMap.model_validate(self.map_document)

    @property
    def running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_practice(self) -> bool:
        return self.kind == self.Kind.PRACTICE

    @property
    def against_garrison(self) -> bool:
        """The militia of a held planet is its garrison."""
        return self.opposition == self.Opposition.MILITIA and self.controlling_clan_id is not None

    def commanders_of(self, player_id: int) -> list[int]:
        commanders = self.setup_document["commanders"]
        return [index for index, commander in enumerate(commanders) if commander["player"] == player_id]


class Seat(models.Model):
    """A player's part in a battle, with one or more commanders."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="seats", db_index=False, verbose_name=_("battle"))
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats", verbose_name=_("player"))
    side = models.CharField(_("side"), max_length=8, choices=Side)
    engaged = models.BooleanField(
        _("engaged"), default=False, help_text="True while this is a running campaign battle."
    )

    autopilot = models.BooleanField(_("autopilot"), default=True)
    missed_turns = models.PositiveSmallIntegerField(_("missed turns"), default=0, help_text="In a row.")
    last_missed_turn = models.IntegerField(_("last missed turn"), default=-1)
    turns_in_person = models.PositiveIntegerField(
        _("turns in person"), default=0, help_text="Counted for each commander."
    )
    gave_orders = models.BooleanField(_("gave orders in person"), default=False)

    # The facts at the start.
    clan = models.ForeignKey(
        Clan, models.PROTECT, null=True, blank=True, related_name="+", db_index=False, verbose_name=_("clan")
    )
    rating = models.IntegerField(_("rating"))
    ships = models.BigIntegerField(_("ships"), default=0)
    technologies = models.PositiveSmallIntegerField(_("technologies"), default=0)
    lead = models.BigIntegerField(_("lead"), default=0)
    gift_percent = models.PositiveSmallIntegerField(_("gift in percent"), default=0)

    # The result.
    xp = models.BigIntegerField(_("XP"), default=0)
    influence = models.BigIntegerField(_("influence"), default=0)
    gift = models.BigIntegerField(_("gift"), default=0)
    ships_gained = models.BigIntegerField(_("ships gained"), default=0)
    rating_change = models.IntegerField(_("change of rating"), null=True, blank=True)
    repeats = models.PositiveSmallIntegerField(_("recent wins over the same opponents"), default=0)
    forfeit = models.BooleanField(_("changed clan or left"), default=False)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["battle", "player"], name="one_seat_in_a_battle"),
            models.UniqueConstraint(fields=["player"], condition=models.Q(engaged=True), name="one_battle_at_a_time"),
        ]

    def __str__(self) -> str:
        return f"{self.player}, {self.battle}"

    def count_orders(self, *, end_turn: bool) -> None:
        """Note, without saving, that the player's own orders were played."""
        self.gave_orders = True
        if end_turn:
            self.turns_in_person, self.missed_turns = self.turns_in_person + 1, 0


class MoveLog(models.Model):
    """The orders of one move or one autopilot step. Rows are only ever added."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="log", db_index=False, verbose_name=_("battle"))
    revision = models.PositiveIntegerField(_("revision"))
    packed = models.BinaryField()

    class Meta:
        verbose_name = _("battle log")
        verbose_name_plural = _("battle logs")
        constraints = [models.UniqueConstraint(fields=["battle", "revision"], name="one_move_a_revision")]

    def __str__(self) -> str:
        return f"{self.battle_id}.{self.revision}"

    @staticmethod
    def pack(entries: Iterable[LogEntry]) -> bytes:
        return zlib.compress(json.dumps(list(entries), separators=(",", ":")).encode())

    @property
    def entries(self) -> list[LogEntry]:
        return json.loads(zlib.decompress(self.packed))
