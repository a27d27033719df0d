from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.models import Planet
from clans.models import Player
from core import clock
from core.models import Season


class Side(models.TextChoices):
    BUY = "buy", _("Buy")
    SELL = "sell", _("Sell")


class OrderStatus(models.TextChoices):
    OPEN = "open", _("open")
    FILLED = "filled", _("filled")
    CANCELLED = "cancelled", _("cancelled")


class OrderQuerySet(models.QuerySet["Order"]):
    def open(self) -> "OrderQuerySet":
        return self.filter(status=OrderStatus.OPEN)


class Order(models.Model):
    """An offer to buy or sell influence. Ids rise with age, so they give the order of filling at one price."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="orders", db_index=False, verbose_name=_("season"))
    planet = models.ForeignKey(Planet, models.CASCADE, related_name="orders", db_index=False, verbose_name=_("planet"))
    player = models.ForeignKey(Player, models.PROTECT, related_name="orders", db_index=False, verbose_name=_("player"))
    side = models.CharField(_("side"), max_length=4, choices=Side)
    price = models.PositiveBigIntegerField(_("price"), help_text=_("Credits for each point."))
    quantity = models.PositiveBigIntegerField(_("quantity"))
    filled = models.PositiveBigIntegerField(_("filled"), default=0)
    remaining = models.PositiveBigIntegerField(
        _("remaining"), help_text=_("What has not traded. Lost influence shrinks it on a sell order.")
    )
    status = models.CharField(_("status"), max_length=10, choices=OrderStatus, default=OrderStatus.OPEN)
    created_at = models.DateTimeField(_("placed"), default=clock.now)

    objects = OrderQuerySet.as_manager()

    class Meta:
        verbose_name = _("order")
        verbose_name_plural = _("orders")
        indexes = [
            models.Index(fields=["planet", "side", "price"], condition=models.Q(status="open"), name="order_books"),
            models.Index(fields=["season", "player"], condition=models.Q(status="open"), name="open_orders"),
            models.Index(fields=["player", "season", "id"], name="orders_of_a_player"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(
                    price__gt=0, quantity__gt=0, quantity__gte=models.F("filled") + models.F("remaining")
                ),
                name="an_order_adds_up",
            ),
            models.CheckConstraint(
                condition=~models.Q(status="open", remaining=0), name="an_open_order_has_a_remainder"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_side_display()} {self.quantity} @ {self.price}"


class Trade(models.Model):
    """One fill. A missing buyer or seller is the locals."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="trades", db_index=False, verbose_name=_("season"))
    planet = models.ForeignKey(Planet, models.CASCADE, related_name="trades", db_index=False, verbose_name=_("planet"))
    buyer = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("buyer"))
    seller = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("seller")
    )
    quantity = models.PositiveBigIntegerField(_("quantity"))
    price = models.PositiveBigIntegerField(_("price"))
    turn = models.PositiveIntegerField(_("turn"))
    created_at = models.DateTimeField(_("time"), default=clock.now)

    class Meta:
        verbose_name = _("trade")
        verbose_name_plural = _("trades")
        indexes = [
            models.Index(fields=["season", "id"], name="trades_of_a_season"),
            models.Index(fields=["planet", "id"], name="trades_at_a_planet"),
        ]
        constraints = [
            models.CheckConstraint(condition=models.Q(price__gt=0, quantity__gt=0), name="a_trade_moves_something"),
            models.CheckConstraint(
                condition=models.Q(buyer=None) | models.Q(seller=None) | ~models.Q(buyer=models.F("seller")),
                name="nobody_trades_with_themselves",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.quantity} @ {self.price}"

    @property
    def credits(self) -> int:
        return self.quantity * self.price
