from django.db import models
from django.utils.translation import gettext_lazy as _

from clans.models.clans import Clan
from core import clock
from core.models import Season


class Treaty(models.Model):
    """A war declared on a partner is `offered` until it begins at the next turn."""

    class Kind(models.TextChoices):
        CEASEFIRE = "ceasefire", _("ceasefire")
        ALLIANCE = "alliance", _("alliance")
        RESEARCH = "research", _("research treaty")
        WAR = "war", _("war")
        PEACE = "peace", _("peace")

    class Status(models.TextChoices):
        OFFERED = "offered", _("offered")
        ACTIVE = "active", _("active")
        ENDING = "ending", _("ending")
        ENDED = "ended", _("ended")

    class Outcome(models.TextChoices):
        DECLINED = "declined", _("declined")
        WITHDRAWN = "withdrawn", _("withdrawn")
        LAPSED = "lapsed", _("lapsed")
        EXPIRED = "expired", _("ended after notice")
        REPLACED = "replaced", _("replaced by a new treaty")
        PEACE = "peace", _("peace was made")
        DISSOLVED = "dissolved", _("a clan dissolved")

    IN_FORCE = (Status.ACTIVE, Status.ENDING)
    OPEN = (Status.OFFERED, *IN_FORCE)
    NEVER_SIGNED = (Outcome.DECLINED, Outcome.WITHDRAWN, Outcome.LAPSED)

    season = models.ForeignKey(Season, models.CASCADE, related_name="treaties", verbose_name=_("season"))
    proposer = models.ForeignKey(Clan, models.PROTECT, related_name="+", verbose_name=_("proposer"))
    recipient = models.ForeignKey(Clan, models.PROTECT, related_name="+", verbose_name=_("recipient"))
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.OFFERED)
    outcome = models.CharField(_("outcome"), max_length=10, choices=Outcome, blank=True)
    created_at = models.DateTimeField(_("created"), default=clock.now)

    class Meta:
        verbose_name = _("treaty")
        verbose_name_plural = _("treaties")
        indexes = [models.Index(fields=["season", "status"])]
        constraints = [
            models.CheckConstraint(condition=~models.Q(proposer=models.F("recipient")), name="treaty_has_two_clans")
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.proposer}, {self.recipient}"

    @property
    def is_offer(self) -> bool:
        return self.status == self.Status.OFFERED and self.kind != self.Kind.WAR

    @property
    def clan_ids(self) -> tuple[int, int]:
        return self.proposer_id, self.recipient_id

    def other_than(self, clan_id: int) -> Clan:
        return self.recipient if clan_id == self.proposer_id else self.proposer
