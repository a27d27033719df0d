from django.db import models
from django.utils.translation import gettext_lazy as _

from clans.models.clans import Clan
from clans.treaty_terms import Terms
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
        COUNTERED = "countered", _("answered with other terms")
        FULFILLED = "fulfilled", _("ran its term")
        BROKEN = "broken", _("broken")
        DISSOLVED = "dissolved", _("a clan dissolved")

    IN_FORCE = (Status.ACTIVE, Status.ENDING)
    OPEN = (Status.OFFERED, *IN_FORCE)
    NEVER_SIGNED = (Outcome.DECLINED, Outcome.WITHDRAWN, Outcome.LAPSED, Outcome.COUNTERED)

    season = models.ForeignKey(Season, models.CASCADE, related_name="treaties", verbose_name=_("season"))
    proposer = models.ForeignKey(Clan, models.PROTECT, related_name="+", verbose_name=_("proposer"))
    recipient = models.ForeignKey(Clan, models.PROTECT, related_name="+", verbose_name=_("recipient"))
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.OFFERED)
    outcome = models.CharField(_("outcome"), max_length=10, choices=Outcome, blank=True)
    created_at = models.DateTimeField(_("created"), default=clock.now)

    # The note and the terms are known only to the two clans.
    note = models.TextField(_("note"), blank=True)
    turns = models.PositiveIntegerField(_("turns"), null=True, blank=True)
    credits = models.BigIntegerField(_("credits paid once"), default=0)
    tribute = models.BigIntegerField(_("credits paid each turn"), default=0)
    deposit = models.PositiveBigIntegerField(_("deposit"), default=0)
    deposits_held = models.PositiveBigIntegerField(_("deposits held"), default=0)
    ends_at_turn = models.PositiveIntegerField(_("ends at turn"), null=True, blank=True)
    broken_by = models.ForeignKey(
        Clan, models.PROTECT, null=True, blank=True, related_name="+", db_index=False, verbose_name=_("broken by")
    )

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

    @property
    def terms(self) -> Terms:
        return Terms(self.turns, self.credits, self.tribute, self.deposit)

    def binds_beyond(self, turn: int) -> bool:
        """Whether ending it at that turn breaks it. With a deposit and no term, any end does."""
        return self.ends_at_turn > turn if self.ends_at_turn else self.deposit > 0

    def other_than(self, clan_id: int) -> Clan:
        return self.recipient if clan_id == self.proposer_id else self.proposer
