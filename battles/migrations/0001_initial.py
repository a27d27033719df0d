from django.db import migrations, models

import core.clock


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Battle",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("season_turn", models.PositiveIntegerField(default=0, verbose_name="turn of the season")),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                (
                    "kind",
                    models.CharField(
                        choices=[("invasion", "invasion"), ("insurgency", "insurgency"), ("practice", "practice")],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                (
                    "opposition",
                    models.CharField(
                        choices=[("players", "players"), ("militia", "militia"), ("chickens", "chickens")],
                        max_length=8,
                        verbose_name="defended by",
                    ),
                ),
                ("refereed", models.BooleanField(default=False, verbose_name="fought in another game")),
                ("guided", models.BooleanField(default=False, verbose_name="guided")),
                (
                    "status",
                    models.CharField(
                        choices=[("running", "running"), ("finished", "finished"), ("called_off", "called off")],
                        default="running",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                (
                    "winner",
                    models.CharField(
                        blank=True,
                        choices=[("attacker", "attacker"), ("defender", "defender")],
                        max_length=8,
                        verbose_name="winner",
                    ),
                ),
                ("reasons", models.JSONField(blank=True, default=list, verbose_name="why the teams are so")),
                ("engine_version", models.PositiveSmallIntegerField(default=1, verbose_name="engine version")),
                ("map_document", models.JSONField(verbose_name="map")),
                ("setup_document", models.JSONField(verbose_name="set-up")),
                ("seed", models.BigIntegerField(verbose_name="seed")),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="Rises with each change, so a stale step is dropped."
                    ),
                ),
                ("turn", models.PositiveIntegerField(default=0, verbose_name="turn")),
                (
                    "snapshot",
                    models.JSONField(blank=True, help_text="Null before the first step and after the last.", null=True),
                ),
                ("board", models.JSONField(blank=True, help_text="What players see of the snapshot.", null=True)),
                (
                    "shops",
                    models.JSONField(blank=True, default=list, help_text="The options of each commander in person."),
                ),
                (
                    "clocks",
                    models.JSONField(
                        blank=True, default=dict, help_text="When each commander's time for this turn ends."
                    ),
                ),
                (
                    "outcome",
                    models.JSONField(
                        blank=True, help_text="Set by the last move, before the result is applied.", null=True
                    ),
                ),
                ("started_at", models.DateTimeField(default=core.clock.now, verbose_name="started")),
                ("deadline", models.DateTimeField(verbose_name="deadline")),
                ("paused_at", models.DateTimeField(blank=True, null=True, verbose_name="paused")),
                ("ended_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
            ],
            options={
                "verbose_name": "battle",
                "verbose_name_plural": "battles",
                "permissions": [("report_battle", "Can report a battle's result as its referee")],
            },
        ),
        migrations.CreateModel(
            name="ChatMessage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "side",
                    models.CharField(
                        blank=True,
                        choices=[("attacker", "attacker"), ("defender", "defender")],
                        help_text="Empty for a spectator.",
                        max_length=8,
                        verbose_name="side",
                    ),
                ),
                ("text", models.CharField(max_length=500, verbose_name="text")),
                ("created_at", models.DateTimeField(default=core.clock.now, verbose_name="time")),
            ],
            options={
                "verbose_name": "chat message",
                "verbose_name_plural": "chat messages",
            },
        ),
        migrations.CreateModel(
            name="Holdup",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("cause", models.CharField(max_length=20)),
            ],
        ),
        migrations.CreateModel(
            name="MoveLog",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveIntegerField()),
                ("packed", models.BinaryField()),
            ],
            options={
                "verbose_name": "battle log",
                "verbose_name_plural": "battle logs",
            },
        ),
        migrations.CreateModel(
            name="Odds",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("setup_document", models.JSONField(verbose_name="set-up")),
                ("battles", models.PositiveIntegerField(default=0, verbose_name="battles")),
                ("wins", models.PositiveIntegerField(default=0, verbose_name="wins")),
                ("requested_at", models.DateTimeField(db_index=True, default=core.clock.now, verbose_name="requested")),
            ],
            options={
                "verbose_name": "odds",
                "verbose_name_plural": "odds",
            },
        ),
        migrations.CreateModel(
            name="RoomEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("autopilot", models.BooleanField(default=True, verbose_name="autopilot")),
                ("mercenary", models.BooleanField(default=False, verbose_name="mercenary")),
                ("for_attack", models.BooleanField(default=False, verbose_name="only for a scheduled attack")),
                ("entered_at", models.DateTimeField(default=core.clock.now, verbose_name="entered")),
                ("waiting_since", models.DateTimeField(default=core.clock.now, verbose_name="waiting since")),
            ],
            options={
                "verbose_name": "battle room entry",
                "verbose_name_plural": "battle room entries",
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "side",
                    models.CharField(
                        choices=[("attacker", "attacker"), ("defender", "defender")], max_length=8, verbose_name="side"
                    ),
                ),
                (
                    "engaged",
                    models.BooleanField(default=False, help_text="True while this is a running campaign battle."),
                ),
                ("autopilot", models.BooleanField(default=True, verbose_name="autopilot")),
                ("missed_turns", models.PositiveSmallIntegerField(default=0, help_text="In a row.")),
                ("last_missed_turn", models.IntegerField(default=-1)),
                ("turns_in_person", models.PositiveIntegerField(default=0, help_text="Counted for each commander.")),
                ("rating", models.IntegerField(verbose_name="rating")),
                ("ships", models.BigIntegerField(default=0, verbose_name="ships")),
                ("technologies", models.PositiveSmallIntegerField(default=0, verbose_name="technologies")),
                ("lead", models.BigIntegerField(default=0, verbose_name="lead")),
                ("gift_percent", models.PositiveSmallIntegerField(default=0, verbose_name="gift in percent")),
                ("xp", models.BigIntegerField(default=0, verbose_name="XP")),
                ("influence", models.BigIntegerField(default=0, verbose_name="influence")),
                ("gift", models.BigIntegerField(default=0, verbose_name="gift")),
                ("ships_gained", models.BigIntegerField(default=0, verbose_name="ships gained")),
                ("rating_change", models.IntegerField(blank=True, null=True, verbose_name="change of rating")),
                ("forfeit", models.BooleanField(default=False, verbose_name="changed clan or left")),
            ],
            options={
                "verbose_name": "seat",
                "verbose_name_plural": "seats",
                "ordering": ["pk"],
            },
        ),
    ]
