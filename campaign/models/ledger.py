from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.models.galaxy import Planet
from core import clock
from core.models import Season


class Asset(models.TextChoices):
    CREDITS = "credits", _("credits")
    INFLUENCE = "influence", _("influence")
    SHIPS = "ships", _("ships")


class AccountKind(models.TextChoices):
    PLAYER = "player", _("player")
    ESCROW = "escrow", _("escrow")
    ORBIT = "orbit", _("orbit")
    TREASURY = "treasury", _("treasury")
    TREATY = "treaty", _("a treaty’s deposits")
    # The rest keep no balance: they are where things come from and go to.
    LOCALS = "locals", _("the locals")
    BATTLE = "battle", _("battle")
    GALAXY = "galaxy", _("the galaxy")


PLAYERS_ACCOUNTS = (AccountKind.PLAYER, AccountKind.ESCROW, AccountKind.ORBIT)


class Reason(models.TextChoices):
    START = "start", _("starting grant")
    CORRECTION = "correction", _("correction")
    INCOME = "income", _("mine income")
    DEPOSIT = "deposit", _("paid into the treasury")
    BUILDING = "building", _("building")
    UPGRADE = "upgrade", _("upgrade")
    REPAIR = "repair", _("repair")
    RESEARCH = "research", _("research")
    REFUND = "refund", _("refund")
    ORDER = "order", _("cover for an order")
    TRADE = "trade", _("trade")
    VICTORY = "victory", _("battle won")
    DEFEAT = "defeat", _("battle lost")
    RULING = "ruling", _("taken back by a ruling")
    GIFT = "gift", _("treaty gift")
    NEW_SHIPS = "new_ships", _("new ships")
    CHARTER = "charter", _("chartered ship")
    SENDING = "sending", _("sent into orbit")
    SCHEDULING = "scheduling", _("set aside for an attack")
    RETURN = "return", _("ships returned")
    INVASION = "invasion", _("invasion")
    ENGAGEMENT = "engagement", _("fleet engagement")
    BOMBING = "bombing", _("bombing")
    TREATY = "treaty", _("paid for a treaty")
    TRIBUTE = "tribute", _("tribute")
    SURETY = "surety", _("deposit for a treaty")
    JOINING = "joining", _("sold on joining a clan")
    LEAVING = "leaving", _("a member left")


class LedgerEntry(models.Model):
    """One movement. Rows are only ever added. Influence and orbit accounts are those at the row's planet."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="ledger", verbose_name=_("season"))
    turn = models.PositiveIntegerField(_("turn"))
    asset = models.CharField(_("asset"), max_length=10, choices=Asset)
    source_kind = models.CharField(_("from"), max_length=10, choices=AccountKind)
    source_id = models.BigIntegerField(default=0)
    target_kind = models.CharField(_("to"), max_length=10, choices=AccountKind)
    target_id = models.BigIntegerField(default=0)
    amount = models.BigIntegerField(_("amount"))
    reason = models.CharField(_("reason"), max_length=12, choices=Reason)
    planet = models.ForeignKey(
        Planet, models.PROTECT, null=True, blank=True, related_name="+", db_index=False, verbose_name=_("planet")
    )
    research = models.ForeignKey(
        "Research", models.SET_NULL, null=True, blank=True, related_name="+", db_index=False, verbose_name=_("research")
    )
    created_at = models.DateTimeField(_("time"), default=clock.now)

    class Meta:
        verbose_name = _("ledger entry")
        verbose_name_plural = _("ledger entries")
        indexes = [
            models.Index(fields=["source_kind", "source_id", "season", "id"]),
            models.Index(fields=["target_kind", "target_id", "season", "id"]),
        ]
        constraints = [models.CheckConstraint(condition=models.Q(amount__gt=0), name="an_entry_moves_something")]

    def __str__(self) -> str:
        return f"{self.amount} {self.get_asset_display()}, {self.get_reason_display()}"
