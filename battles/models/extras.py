from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from battles.models.battles import Battle, Side
from clans.models import Player
from core import clock
from core.models import StoredRuleset


class ChatMessage(models.Model):
    LONGEST = 500

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="chat", verbose_name=_("battle"))
    player = models.ForeignKey(Player, models.CASCADE, related_name="battle_chat", verbose_name=_("player"))
    side = models.CharField(_("side"), max_length=8, choices=Side, blank=True, help_text=_("Empty for a spectator."))
    text = models.CharField(_("text"), max_length=LONGEST)
    created_at = models.DateTimeField(_("time"), default=clock.now)

    class Meta:
        verbose_name = _("chat message")
        verbose_name_plural = _("chat messages")

    def __str__(self) -> str:
        return self.text[:60]


class PlannedOrders(models.Model):
    """What a commander last planned. It counts only in its `turn`, and is secret until it is played."""

    battle = models.ForeignKey(
        Battle, models.CASCADE, related_name="planned_orders", db_index=False, verbose_name=_("battle")
    )
    commander = models.PositiveSmallIntegerField(_("commander"))
    turn = models.PositiveIntegerField(pgettext_lazy("of a battle", "turn"))
    orders = models.JSONField()

    class Meta:
        verbose_name = _("planned orders")
        verbose_name_plural = _("planned orders")
        constraints = [models.UniqueConstraint(fields=["battle", "commander"], name="one_plan_a_commander")]

    def __str__(self) -> str:
        return f"{self.battle_id}.{self.turn}.{self.commander}"


class Odds(models.Model):
    """Simulated battles, named by all that they depend on. `battles` is 0 until a worker has played them."""

    key = models.CharField(max_length=64, unique=True)
    ruleset = models.ForeignKey(
        StoredRuleset, models.PROTECT, related_name="+", db_index=False, verbose_name=_("ruleset")
    )
    setup_document = models.JSONField(_("set-up"))
    battles = models.PositiveIntegerField(_("battles"), default=0)
    wins = models.PositiveIntegerField(_("wins"), default=0)
    requested_at = models.DateTimeField(_("requested"), default=clock.now, db_index=True)

    class Meta:
        verbose_name = _("odds")
        verbose_name_plural = _("odds")

    def __str__(self) -> str:
        return f"{self.wins}/{self.battles}"
