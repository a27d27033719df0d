import django.db.models.deletion
from django.db import migrations, models

import core.clock


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("name", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("seen_at", models.DateTimeField(default=core.clock.now)),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("preparing", "preparing"),
                            ("running", "running"),
                            ("paused", "paused"),
                            ("ended", "ended"),
                        ],
                        default="preparing",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("preset", models.CharField(blank=True, max_length=20, verbose_name="preset")),
                ("seed", models.BigIntegerField(verbose_name="seed")),
                ("timetable_document", models.JSONField()),
                ("turn", models.PositiveIntegerField(default=0, verbose_name="turn")),
                ("next_turn_at", models.DateTimeField(blank=True, null=True, verbose_name="next turn")),
                ("created_at", models.DateTimeField(default=core.clock.now, verbose_name="created")),
                ("started_at", models.DateTimeField(blank=True, null=True, verbose_name="started")),
                ("paused_at", models.DateTimeField(blank=True, null=True, verbose_name="paused")),
                ("ended_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
            ],
            options={
                "verbose_name": "season",
                "verbose_name_plural": "seasons",
            },
        ),
        migrations.CreateModel(
            name="StoredRuleset",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("document", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="IdempotencyRecord",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("player_id", models.BigIntegerField()),
                ("key", models.CharField(max_length=255)),
                ("fingerprint", models.CharField(max_length=64)),
                ("status", models.PositiveSmallIntegerField(default=0)),
                ("headers", models.JSONField(default=dict)),
                ("body", models.BinaryField(default=b"")),
                ("created_at", models.DateTimeField(db_index=True, default=core.clock.now)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("player_id", "key"), name="one_answer_for_each_key")],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=40, verbose_name="kind")),
                ("object_id", models.BigIntegerField()),
                ("due_at", models.DateTimeField(db_index=True, verbose_name="due")),
                (
                    "ticket",
                    models.BigIntegerField(
                        help_text="Changes when the job is scheduled anew, so a finishing run keeps it."
                    ),
                ),
                ("leased_until", models.DateTimeField(blank=True, null=True)),
                ("running", models.BooleanField(default=False)),
                ("attempts", models.PositiveIntegerField(default=0, verbose_name="attempts")),
                ("last_error", models.TextField(blank=True, verbose_name="last error")),
                ("set_aside", models.BooleanField(default=False, verbose_name="set aside")),
            ],
            options={
                "verbose_name": "job",
                "verbose_name_plural": "jobs",
                "constraints": [models.UniqueConstraint(fields=("kind", "object_id"), name="one_job_for_each_object")],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("turn", models.PositiveIntegerField(default=0, verbose_name="turn")),
                ("kind", models.CharField(max_length=40, verbose_name="kind")),
                ("params", models.JSONField(default=dict)),
                (
                    "audience",
                    models.CharField(
                        choices=[("public", "everybody"), ("clan", "one clan"), ("player", "one player")],
                        default="public",
                        max_length=6,
                        verbose_name="audience",
                    ),
                ),
                ("audience_id", models.BigIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=core.clock.now, verbose_name="time")),
                (
                    "season",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="core.season",
                    ),
                ),
            ],
            options={
                "verbose_name": "event",
                "verbose_name_plural": "events",
            },
        ),
        migrations.AddField(
            model_name="season",
            name="ruleset",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="core.storedruleset"
            ),
        ),
        migrations.CreateModel(
            name="World",
            fields=[
                ("id", models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False)),
                (
                    "revision",
                    models.BigIntegerField(default=0, help_text="Rises with each action, so it can key caches."),
                ),
                (
                    "season",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="world",
                        to="core.season",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="EventTag",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=10)),
                ("object_id", models.BigIntegerField()),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tags", to="core.event"
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["kind", "object_id", "event"], name="core_eventt_kind_191538_idx")],
            },
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["audience", "audience_id", "id"], name="core_event_audienc_a18dac_idx"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["season", "id"], name="core_event_season__f21a3b_idx"),
        ),
        migrations.AddConstraint(
            model_name="world",
            constraint=models.CheckConstraint(condition=models.Q(("id", 1)), name="one_world"),
        ),
    ]
