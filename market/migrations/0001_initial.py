import django.db.models.deletion
import django.db.models.expressions
from django.conf import settings
from django.db import migrations, models

import core.clock


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
        ("core", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Order",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "side",
                    models.CharField(choices=[("buy", "Buy"), ("sell", "Sell")], max_length=4, verbose_name="side"),
                ),
                ("price", models.PositiveBigIntegerField(help_text="Credits for each point.", verbose_name="price")),
                ("quantity", models.PositiveBigIntegerField(verbose_name="quantity")),
                ("filled", models.PositiveBigIntegerField(default=0, verbose_name="filled")),
                (
                    "remaining",
                    models.PositiveBigIntegerField(
                        help_text="What has not traded. Lost influence shrinks it on a sell order.",
                        verbose_name="remaining",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "open"), ("filled", "filled"), ("cancelled", "cancelled")],
                        default="open",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("created_at", models.DateTimeField(default=core.clock.now, verbose_name="placed")),
                (
                    "planet",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="orders",
                        to="campaign.planet",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="orders",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="orders",
                        to="core.season",
                    ),
                ),
            ],
            options={
                "verbose_name": "order",
                "verbose_name_plural": "orders",
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "open")), fields=["planet", "side", "price"], name="order_books"
                    ),
                    models.Index(
                        condition=models.Q(("status", "open")), fields=["season", "player"], name="open_orders"
                    ),
                    models.Index(fields=["player", "season", "id"], name="orders_of_a_player"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("price__gt", 0),
                            ("quantity__gt", 0),
                            (
                                "quantity__gte",
                                django.db.models.expressions.CombinedExpression(
                                    models.F("filled"), "+", models.F("remaining")
                                ),
                            ),
                        ),
                        name="an_order_adds_up",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("remaining", 0), ("status", "open"), _negated=True),
                        name="an_open_order_has_a_remainder",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Trade",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("quantity", models.PositiveBigIntegerField(verbose_name="quantity")),
                ("price", models.PositiveBigIntegerField(verbose_name="price")),
                ("turn", models.PositiveIntegerField(verbose_name="turn")),
                ("created_at", models.DateTimeField(default=core.clock.now, verbose_name="time")),
                (
                    "buyer",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "planet",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="trades",
                        to="campaign.planet",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="trades",
                        to="core.season",
                    ),
                ),
                (
                    "seller",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "trade",
                "verbose_name_plural": "trades",
                "indexes": [
                    models.Index(fields=["season", "id"], name="trades_of_a_season"),
                    models.Index(fields=["planet", "id"], name="trades_at_a_planet"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("price__gt", 0), ("quantity__gt", 0)), name="a_trade_moves_something"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("buyer", None),
                            ("seller", None),
                            models.Q(("buyer", models.F("seller")), _negated=True),
                            _connector="OR",
                        ),
                        name="nobody_trades_with_themselves",
                    ),
                ],
            },
        ),
    ]
