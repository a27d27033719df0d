from django.db import models
from django.utils.translation import gettext_lazy as _

from core import clock


class Job(models.Model):
    """Work that falls due. The row is the truth; a Celery task is only a nudge to look at it."""

    kind = models.CharField(_("kind"), max_length=40)
    object_id = models.BigIntegerField(_("id of its subject"))
    due_at = models.DateTimeField(_("due"), db_index=True)
    ticket = models.BigIntegerField(help_text="Changes when the job is scheduled anew, so a finishing run keeps it.")
    leased_until = models.DateTimeField(_("leased until"), null=True, blank=True)
    running = models.BooleanField(_("running"), default=False)
    attempts = models.PositiveIntegerField(_("attempts"), default=0)
    last_error = models.TextField(_("last error"), blank=True)
    set_aside = models.BooleanField(_("set aside"), default=False)

    class Meta:
        verbose_name = _("job")
        verbose_name_plural = _("jobs")
        constraints = [models.UniqueConstraint(fields=["kind", "object_id"], name="one_job_for_each_object")]

    def __str__(self) -> str:
        return f"{self.kind} {self.object_id}"


class Heartbeat(models.Model):
    """When a background service last showed life."""

    name = models.CharField(_("name"), primary_key=True, max_length=20)
    seen_at = models.DateTimeField(_("last seen"), default=clock.now)

    class Meta:
        verbose_name = _("heartbeat")
        verbose_name_plural = _("heartbeats")

    def __str__(self) -> str:
        return self.name


class IdempotencyRecord(models.Model):
    """The answer that a player's request got, for when the request comes again."""

    player_id = models.BigIntegerField(_("id of the player"))
    key = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField(_("status"), default=0)
    headers = models.JSONField(default=dict)
    body = models.BinaryField(default=b"")
    created_at = models.DateTimeField(_("created"), default=clock.now, db_index=True)

    class Meta:
        verbose_name = _("stored answer")
        verbose_name_plural = _("stored answers")
        constraints = [models.UniqueConstraint(fields=["player_id", "key"], name="one_answer_for_each_key")]

    def __str__(self) -> str:
        return self.key


class LimitCount(models.Model):
    """How often a subject has used a rate limit of an action, in its latest window."""

    key = models.CharField(_("limit and subject"), primary_key=True, max_length=80)
    window = models.BigIntegerField(_("span of time"))
    used = models.PositiveIntegerField(_("uses"))

    class Meta:
        verbose_name = _("count of a rate limit")
        verbose_name_plural = _("counts of rate limits")

    def __str__(self) -> str:
        return self.key
