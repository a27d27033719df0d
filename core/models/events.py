from django.db import models
from django.utils.translation import gettext_lazy as _

from core import clock
from core.models.seasons import Season


class Audience(models.TextChoices):
    PUBLIC = "public", _("everybody")
    CLAN = "clan", _("one clan")
    PLAYER = "player", _("one player")


class Event(models.Model):
    """Something that happened. Events are written under the gate, so their ids rise in the order of commits."""

    season = models.ForeignKey(
        Season, models.CASCADE, null=True, blank=True, related_name="events", db_index=False, verbose_name=_("season")
    )
    turn = models.PositiveIntegerField(_("turn"), default=0)
    kind = models.CharField(_("kind"), max_length=40)
    params = models.JSONField(_("details"), default=dict)
    audience = models.CharField(_("audience"), max_length=6, choices=Audience, default=Audience.PUBLIC)
    audience_id = models.BigIntegerField(_("id of the audience"), default=0)
    created_at = models.DateTimeField(_("time"), default=clock.now)

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")
        indexes = [models.Index(fields=["audience", "audience_id", "id"]), models.Index(fields=["season", "id"])]

    def __str__(self) -> str:
        return f"{self.pk} {self.kind}"


class EventTag(models.Model):
    """Says that an event concerns a planet, clan, player or battle."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="tags", verbose_name=_("event"))
    kind = models.CharField(_("kind"), max_length=10)
    object_id = models.BigIntegerField(_("id of its subject"))

    class Meta:
        verbose_name = _("event tag")
        verbose_name_plural = _("event tags")
        indexes = [models.Index(fields=["kind", "object_id", "event"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.object_id}"
