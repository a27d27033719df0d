from django.db import models
from django.utils.translation import gettext_lazy as _

from clans.models import Clan, Player
from core import clock
from core.models import Season


class Research(models.Model):
    """One run of a project. The queue's order is that of the ids."""

    class Status(models.TextChoices):
        QUEUED = "queued", _("queued")
        RUNNING = "running", _("running")
        FINISHED = "finished", _("finished")
        LAPSED = "lapsed", _("lapsed")
        CANCELLED = "cancelled", _("cancelled")

    PENDING = (Status.QUEUED, Status.RUNNING)
    STANDING = (*PENDING, Status.FINISHED)

    season = models.ForeignKey(Season, models.CASCADE, related_name="research", verbose_name=_("season"))
    clan = models.ForeignKey(Clan, models.PROTECT, related_name="research", verbose_name=_("clan"))
    project = models.CharField(_("project"), max_length=40)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.QUEUED)
    officer = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("officer"))
    queued_at = models.DateTimeField(_("queued"), default=clock.now)
    ends_at = models.DateTimeField(_("ends"), null=True, blank=True)
    lapses_at = models.DateTimeField(_("lapses"), null=True, blank=True)

    class Meta:
        verbose_name = _("research")
        verbose_name_plural = _("research")
        constraints = [
            models.UniqueConstraint(
                fields=["season", "clan", "project"],
                condition=models.Q(status__in=["queued", "running", "finished"]),
                name="a_project_is_done_once",
            ),
            models.UniqueConstraint(
                fields=["season", "clan"], condition=models.Q(status="running"), name="one_project_runs_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.clan}, {self.project}"


class Devotion(models.Model):
    """A clan's experience with a deity, earned by its towers."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="+", verbose_name=_("season"))
    clan = models.ForeignKey(Clan, models.PROTECT, related_name="+", verbose_name=_("clan"))
    deity = models.CharField(_("deity"), max_length=40)
    experience = models.PositiveBigIntegerField(_("experience"), default=0)

    class Meta:
        verbose_name = _("devotion")
        verbose_name_plural = _("devotions")
        constraints = [models.UniqueConstraint(fields=["season", "clan", "deity"], name="one_devotion_a_deity")]

    def __str__(self) -> str:
        return f"{self.clan}, {self.deity}"
