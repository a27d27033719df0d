import django.db.models.deletion
import django.db.models.functions.comparison
from django.conf import settings
from django.db import migrations, models

import core.clock


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
        ("clans", "0001_initial"),
        ("core", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Mailbox",
            fields=[
                ("not_before", models.DateTimeField(default=core.clock.now, verbose_name="next try")),
                ("failures", models.PositiveSmallIntegerField(default=0, verbose_name="failures in a row")),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("quiet_from", models.TimeField(blank=True, null=True, verbose_name="quiet from")),
                ("quiet_until", models.TimeField(blank=True, null=True, verbose_name="quiet until")),
            ],
            options={
                "verbose_name": "mailbox",
                "verbose_name_plural": "mailboxes",
            },
        ),
        migrations.CreateModel(
            name="GuideProgress",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("hidden", models.BooleanField(default=False)),
                ("passed", models.JSONField(default=list, help_text="The steps that were seen or skipped.")),
                (
                    "settled_in",
                    models.ForeignKey(
                        blank=True,
                        help_text="A guest gets one start a season.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="core.season",
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaign.planet",
                    ),
                ),
            ],
            options={
                "verbose_name": "progress in the guide",
                "verbose_name_plural": "progress in the guide",
            },
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("not_before", models.DateTimeField(default=core.clock.now, verbose_name="next try")),
                ("failures", models.PositiveSmallIntegerField(default=0, verbose_name="failures in a row")),
                ("url", models.CharField(editable=False, max_length=500)),
                ("secret", models.CharField(editable=False, max_length=64)),
                (
                    "format",
                    models.CharField(
                        choices=[("discord", "Discord"), ("json", "Signed JSON")], max_length=7, verbose_name="format"
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        choices=[("en", "English"), ("de", "Deutsch")], max_length=8, verbose_name="language"
                    ),
                ),
                ("active", models.BooleanField(default=True, verbose_name="switched on")),
                (
                    "problem",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("gone", "The receiver no longer knows this address."),
                            ("redirect", "The receiver answered with a redirect, which is never followed."),
                            ("rejected", "The receiver rejected the message. Check the format."),
                            ("unreachable", "The receiver did not answer properly."),
                            ("not_allowed", "The site no longer allows this host."),
                            ("keeper_left", "Whoever set the address has left the clan."),
                        ],
                        max_length=12,
                        verbose_name="problem",
                    ),
                ),
                ("delivered_at", models.DateTimeField(blank=True, null=True, verbose_name="last delivery")),
                (
                    "clan",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clans.clan",
                        verbose_name="clan",
                    ),
                ),
                (
                    "keeper",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="set by",
                    ),
                ),
            ],
            options={
                "verbose_name": "webhook",
                "verbose_name_plural": "webhooks",
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "event",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="core.event"),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deliveries", to="planetwars.webhook"
                    ),
                ),
            ],
            options={
                "verbose_name": "waiting delivery",
                "verbose_name_plural": "waiting deliveries",
            },
        ),
        migrations.CreateModel(
            name="Notification",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("fleet", "A fleet over one of our planets"),
                            ("battle", "My battle starts"),
                            ("result", "A result"),
                            ("territory", "A planet or structure won or lost"),
                            ("treaty", "A treaty offer"),
                            ("order", "An order filled"),
                            ("research", "Research done"),
                            ("notice", "A notice"),
                        ],
                        max_length=10,
                        verbose_name="topic",
                    ),
                ),
                ("unread", models.BooleanField(default=True, verbose_name="unread")),
                ("unmailed", models.BooleanField(default=False, verbose_name="waits for an email")),
                (
                    "event",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="core.event"),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notifications",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "notification",
                "verbose_name_plural": "notifications",
                "indexes": [models.Index(fields=["player", "unread", "event"], name="planetwars__player__b38159_idx")],
            },
        ),
        migrations.CreateModel(
            name="Strategist",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "next_turn",
                    models.PositiveIntegerField(
                        default=0, help_text="The first turn it has not played.", verbose_name="turn"
                    ),
                ),
                (
                    "clan",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clans.clan"),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="core.season"
                    ),
                ),
            ],
            options={
                "verbose_name": "AI clan",
                "verbose_name_plural": "AI clans",
                "constraints": [models.UniqueConstraint(fields=("season", "clan"), name="one_strategist_a_clan")],
            },
        ),
        migrations.CreateModel(
            name="TopicChoice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("fleet", "A fleet over one of our planets"),
                            ("battle", "My battle starts"),
                            ("result", "A result"),
                            ("territory", "A planet or structure won or lost"),
                            ("treaty", "A treaty offer"),
                            ("order", "An order filled"),
                            ("research", "Research done"),
                            ("notice", "A notice"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "channel",
                    models.CharField(
                        choices=[("off", "Off"), ("inbox", "Inbox"), ("email", "Inbox and email")], max_length=5
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "choice of notifications",
                "verbose_name_plural": "choices of notifications",
                "constraints": [models.UniqueConstraint(fields=("player", "topic"), name="one_choice_a_topic")],
            },
        ),
        migrations.AddConstraint(
            model_name="webhook",
            constraint=models.UniqueConstraint(
                django.db.models.functions.comparison.Coalesce("clan", 0), name="one_webhook_a_clan_and_one_public"
            ),
        ),
    ]
