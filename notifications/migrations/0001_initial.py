import django.db.models.deletion
import django.db.models.functions.comparison
from django.conf import settings
from django.db import migrations, models

import core.clock


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clans", "0002_move_account_models"),
        ("planetwars", "0002_move_models_to_their_apps"),
        ("core", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    # The tables exist already.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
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
                                verbose_name="player",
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
                    name="Webhook",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("not_before", models.DateTimeField(default=core.clock.now, verbose_name="next try")),
                        ("failures", models.PositiveSmallIntegerField(default=0, verbose_name="failures in a row")),
                        ("url", models.CharField(editable=False, max_length=500)),
                        ("secret", models.CharField(editable=False, max_length=64)),
                        (
                            "format",
                            models.CharField(
                                choices=[("discord", "Discord"), ("json", "Signed JSON")],
                                max_length=7,
                                verbose_name="format",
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
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "event",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="core.event",
                                verbose_name="event",
                            ),
                        ),
                        (
                            "webhook",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="deliveries",
                                to="notifications.webhook",
                                verbose_name="webhook",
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
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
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
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="core.event",
                                verbose_name="event",
                            ),
                        ),
                        (
                            "player",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="notifications",
                                to=settings.AUTH_USER_MODEL,
                                verbose_name="player",
                            ),
                        ),
                    ],
                    options={
                        "verbose_name": "notification",
                        "verbose_name_plural": "notifications",
                        "indexes": [
                            models.Index(fields=["player", "unread", "event"], name="planetwars__player__b38159_idx")
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="TopicChoice",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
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
                        (
                            "channel",
                            models.CharField(
                                choices=[("off", "Off"), ("inbox", "Inbox"), ("email", "Inbox and email")],
                                max_length=5,
                                verbose_name="channel",
                            ),
                        ),
                        (
                            "player",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                                verbose_name="player",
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
                        django.db.models.functions.comparison.Coalesce("clan", 0),
                        name="one_webhook_a_clan_and_one_public",
                    ),
                ),
            ]
        ),
        migrations.RenameIndex("notification", "notificatio_player__38b531_idx", "planetwars__player__b38159_idx"),
    ]
