import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import core.clock


class Migration(migrations.Migration):
    dependencies = [
        ("clans", "0006_plans_and_mentions"),
    ]

    operations = [
        migrations.AddField(
            model_name="treaty",
            name="broken_by",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="clans.clan",
                verbose_name="broken by",
            ),
        ),
        migrations.AddField(
            model_name="treaty",
            name="credits",
            field=models.BigIntegerField(default=0, verbose_name="credits paid once"),
        ),
        migrations.AddField(
            model_name="treaty",
            name="deposit",
            field=models.PositiveBigIntegerField(default=0, verbose_name="deposit"),
        ),
        migrations.AddField(
            model_name="treaty",
            name="deposits_held",
            field=models.PositiveBigIntegerField(default=0, verbose_name="deposits held"),
        ),
        migrations.AddField(
            model_name="treaty",
            name="ends_at_turn",
            field=models.PositiveIntegerField(blank=True, null=True, verbose_name="ends at turn"),
        ),
        migrations.AddField(
            model_name="treaty",
            name="note",
            field=models.TextField(blank=True, verbose_name="note"),
        ),
        migrations.AddField(
            model_name="treaty",
            name="tribute",
            field=models.BigIntegerField(default=0, verbose_name="credits paid each turn"),
        ),
        migrations.AddField(
            model_name="treaty",
            name="turns",
            field=models.PositiveIntegerField(blank=True, null=True, verbose_name="turns"),
        ),
        migrations.AlterField(
            model_name="treaty",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("declined", "declined"),
                    ("withdrawn", "withdrawn"),
                    ("lapsed", "lapsed"),
                    ("expired", "ended after notice"),
                    ("replaced", "replaced by a new treaty"),
                    ("peace", "peace was made"),
                    ("countered", "answered with other terms"),
                    ("fulfilled", "ran its term"),
                    ("broken", "broken"),
                    ("dissolved", "a clan dissolved"),
                ],
                max_length=10,
                verbose_name="outcome",
            ),
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField(verbose_name="text")),
                ("created_at", models.DateTimeField(default=core.clock.now, verbose_name="time")),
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
                    "sender",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="sender",
                    ),
                ),
                (
                    "to_clan",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clans.clan",
                        verbose_name="to the clan",
                    ),
                ),
                (
                    "to_player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="to the player",
                    ),
                ),
            ],
            options={
                "verbose_name": "private message",
                "verbose_name_plural": "private messages",
            },
        ),
        migrations.CreateModel(
            name="MessageReport",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("reason", models.TextField(blank=True, verbose_name="reason")),
                ("created_at", models.DateTimeField(default=core.clock.now, verbose_name="time")),
                (
                    "message",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="clans.message",
                        verbose_name="private message",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="reported by",
                    ),
                ),
            ],
            options={
                "verbose_name": "reported message",
                "verbose_name_plural": "reported messages",
            },
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "blocked",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="blocked player",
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
                "verbose_name": "blocked sender",
                "verbose_name_plural": "blocked senders",
                "constraints": [models.UniqueConstraint(fields=("player", "blocked"), name="a_sender_is_blocked_once")],
            },
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("clan", None), ("to_clan", None), ("to_player__isnull", False)),
                    models.Q(("clan__isnull", False), ("to_clan__isnull", False), ("to_player", None)),
                    _connector="OR",
                ),
                name="a_message_is_between_players_or_clans",
            ),
        ),
        migrations.AddConstraint(
            model_name="messagereport",
            constraint=models.UniqueConstraint(fields=("message", "reporter"), name="a_message_is_reported_once"),
        ),
    ]
