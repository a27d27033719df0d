import hashlib
import json
from datetime import datetime
from functools import lru_cache

from django.db import models
from django.utils.translation import gettext_lazy as _

from core import clock
from core.ruleset import Ruleset
from core.ruleset.timetable import Timetable


class StoredRuleset(models.Model):
    """A ruleset as seasons and battles keep it: named by its content, and never changed."""

    digest = models.CharField(_("checksum"), primary_key=True, max_length=64)
    # Text rather than JSON, because jsonb would reorder the keys.
    document = models.TextField()

    class Meta:
        verbose_name = _("ruleset")
        verbose_name_plural = _("rulesets")

    def __str__(self) -> str:
        return self.digest[:12]

    @classmethod
    def keep(cls, rules: Ruleset) -> "StoredRuleset":
        document = rules.model_dump_json()
        digest = hashlib.sha256(document.encode()).hexdigest()
        return cls.objects.get_or_create(digest=digest, defaults={"document": document})[0]


@lru_cache(maxsize=16)
def ruleset_by_digest(digest: str) -> Ruleset:
    return Ruleset.model_validate(json.loads(StoredRuleset.objects.get(pk=digest).document))


class Season(models.Model):
    class Status(models.TextChoices):
        PREPARING = "preparing", _("preparing")
        RUNNING = "running", _("running")
        PAUSED = "paused", _("paused")
        ENDED = "ended", _("ended")

    name = models.CharField(_("name"), max_length=80)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.PREPARING)
    preset = models.CharField(_("preset"), max_length=20, blank=True)
    seed = models.BigIntegerField(_("seed"))
    ruleset = models.ForeignKey(StoredRuleset, models.PROTECT, related_name="+", verbose_name=_("ruleset"))
    timetable_document = models.JSONField()
    turn = models.PositiveIntegerField(_("turn"), default=0)
    next_turn_at = models.DateTimeField(_("next turn"), null=True, blank=True)
    created_at = models.DateTimeField(_("created"), default=clock.now)
    started_at = models.DateTimeField(_("started"), null=True, blank=True)
    paused_at = models.DateTimeField(_("paused"), null=True, blank=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Ruleset:
        return ruleset_by_digest(self.ruleset_id)

    @property
    def timetable(self) -> Timetable:
        return Timetable.model_validate(self.timetable_document)

    @property
    def under_way(self) -> bool:
        return self.status in (self.Status.RUNNING, self.Status.PAUSED)

    @property
    def now(self) -> datetime:
        """The time for the season's timers, which stand still in a pause and after the end."""
        return self.ended_at or self.paused_at or clock.now()

    def upcoming_turns(self, turns: int) -> list[datetime]:
        """The times of turn `self.turn + 1` and those after it."""
        return self.timetable.starting_with(self.next_turn_at, turns) if self.next_turn_at else []


class World(models.Model):
    """The one row that every change to the campaign locks."""

    ID = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=ID)
    season = models.OneToOneField(
        Season, models.PROTECT, null=True, blank=True, related_name="world", verbose_name=_("season")
    )
    revision = models.BigIntegerField(
        _("revision"), default=0, help_text="Rises with each action, so it can key caches."
    )

    class Meta:
        verbose_name = verbose_name_plural = _("world")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_world")]

    def __str__(self) -> str:
        return _("World at revision %(revision)s") % {"revision": self.revision}
