from django.db import migrations, models

import core.clock


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Ascent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("since_turn", models.PositiveIntegerField(verbose_name="turn")),
            ],
            options={
                "verbose_name": "ascent",
                "verbose_name_plural": "ascents",
            },
        ),
        migrations.CreateModel(
            name="CalendarKey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("member_since", models.DateTimeField()),
                ("secret", models.CharField(max_length=43, unique=True)),
            ],
            options={
                "verbose_name": "calendar address",
                "verbose_name_plural": "calendar addresses",
            },
        ),
        migrations.CreateModel(
            name="ControlChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("turn", models.PositiveIntegerField(verbose_name="turn")),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("battle", "battle"),
                            ("market", "market"),
                            ("shadow", "shadow influence"),
                            ("membership", "a member left"),
                            ("grant", "grant"),
                        ],
                        max_length=10,
                        verbose_name="cause",
                    ),
                ),
                ("created_at", models.DateTimeField(default=core.clock.now, verbose_name="time")),
            ],
            options={
                "verbose_name": "change of control",
                "verbose_name_plural": "changes of control",
            },
        ),
        migrations.CreateModel(
            name="Devotion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("deity", models.CharField(max_length=40, verbose_name="deity")),
                ("experience", models.PositiveBigIntegerField(default=0, verbose_name="experience")),
            ],
            options={
                "verbose_name": "devotion",
                "verbose_name_plural": "devotions",
            },
        ),
        migrations.CreateModel(
            name="Fleet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ships", models.PositiveBigIntegerField(default=0, verbose_name="ships")),
                (
                    "gate_ships",
                    models.PositiveBigIntegerField(default=0, help_text="Those that came through a jump gate."),
                ),
                ("arrived_turn", models.PositiveIntegerField(default=0)),
            ],
            options={
                "verbose_name": "fleet",
                "verbose_name_plural": "fleets",
                "default_related_name": "fleets",
            },
        ),
        migrations.CreateModel(
            name="Influence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("points", models.PositiveBigIntegerField(default=0, verbose_name="points")),
                ("shadow", models.PositiveBigIntegerField(default=0, verbose_name="shadow")),
            ],
            options={
                "verbose_name": "influence",
                "verbose_name_plural": "influence",
                "default_related_name": "influence",
            },
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("turn", models.PositiveIntegerField(verbose_name="turn")),
                (
                    "asset",
                    models.CharField(
                        choices=[("credits", "credits"), ("influence", "influence"), ("ships", "ships")],
                        max_length=10,
                        verbose_name="asset",
                    ),
                ),
                (
                    "source_kind",
                    models.CharField(
                        choices=[
                            ("player", "player"),
                            ("escrow", "escrow"),
                            ("orbit", "orbit"),
                            ("treasury", "treasury"),
                            ("locals", "the locals"),
                            ("battle", "battle"),
                            ("galaxy", "the galaxy"),
                        ],
                        max_length=10,
                        verbose_name="from",
                    ),
                ),
                ("source_id", models.BigIntegerField(default=0)),
                (
                    "target_kind",
                    models.CharField(
                        choices=[
                            ("player", "player"),
                            ("escrow", "escrow"),
                            ("orbit", "orbit"),
                            ("treasury", "treasury"),
                            ("locals", "the locals"),
                            ("battle", "battle"),
                            ("galaxy", "the galaxy"),
                        ],
                        max_length=10,
                        verbose_name="to",
                    ),
                ),
                ("target_id", models.BigIntegerField(default=0)),
                ("amount", models.BigIntegerField(verbose_name="amount")),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("start", "starting grant"),
                            ("correction", "correction"),
                            ("income", "mine income"),
                            ("deposit", "paid into the treasury"),
                            ("building", "building"),
                            ("upgrade", "upgrade"),
                            ("repair", "repair"),
                            ("research", "research"),
                            ("refund", "refund"),
                            ("order", "cover for an order"),
                            ("trade", "trade"),
                            ("victory", "battle won"),
                            ("defeat", "battle lost"),
                            ("gift", "treaty gift"),
                            ("new_ships", "new ships"),
                            ("sending", "sent into orbit"),
                            ("scheduling", "set aside for an attack"),
                            ("return", "ships returned"),
                            ("invasion", "invasion"),
                            ("engagement", "fleet engagement"),
                            ("bombing", "bombing"),
                            ("joining", "sold on joining a clan"),
                            ("leaving", "a member left"),
                        ],
                        max_length=12,
                        verbose_name="reason",
                    ),
                ),
                ("created_at", models.DateTimeField(default=core.clock.now, verbose_name="time")),
            ],
            options={
                "verbose_name": "ledger entry",
                "verbose_name_plural": "ledger entries",
            },
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ],
            options={
                "verbose_name": "link",
                "verbose_name_plural": "links",
            },
        ),
        migrations.CreateModel(
            name="Planet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "number",
                    models.PositiveIntegerField(
                        help_text="Its place in the galaxy, from which chance draws.", verbose_name="number"
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                ("x", models.FloatField()),
                ("y", models.FloatField()),
                ("system", models.CharField(blank=True, max_length=60, verbose_name="star system")),
                ("map_document", models.JSONField(verbose_name="map")),
                ("external_map", models.CharField(blank=True, max_length=200, verbose_name="map in the other game")),
                ("artefact", models.BooleanField(default=False, verbose_name="artefact world")),
                ("chickens", models.BooleanField(default=False, verbose_name="chickens")),
                ("battle_id", models.BigIntegerField(blank=True, null=True, verbose_name="running battle")),
            ],
            options={
                "verbose_name": "planet",
                "verbose_name_plural": "planets",
            },
        ),
        migrations.CreateModel(
            name="Research",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("project", models.CharField(max_length=40, verbose_name="project")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "queued"),
                            ("running", "running"),
                            ("finished", "finished"),
                            ("lapsed", "lapsed"),
                            ("cancelled", "cancelled"),
                        ],
                        default="queued",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("queued_at", models.DateTimeField(default=core.clock.now, verbose_name="queued")),
                ("ends_at", models.DateTimeField(blank=True, null=True, verbose_name="ends")),
                ("lapses_at", models.DateTimeField(blank=True, null=True, verbose_name="lapses")),
            ],
            options={
                "verbose_name": "research",
                "verbose_name_plural": "research",
            },
        ),
        migrations.CreateModel(
            name="ScheduledAttack",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ships", models.PositiveBigIntegerField(verbose_name="ships")),
                (
                    "at",
                    models.DateTimeField(
                        help_text="It is fought in the first turn at or after this time.", verbose_name="time"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("scheduled", "scheduled"),
                            ("launched", "launched"),
                            ("done", "done"),
                            ("cancelled", "cancelled"),
                            ("failed", "failed"),
                        ],
                        default="scheduled",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("created_at", models.DateTimeField(default=core.clock.now, verbose_name="created")),
            ],
            options={
                "verbose_name": "scheduled attack",
                "verbose_name_plural": "scheduled attacks",
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("turn", models.PositiveIntegerField(verbose_name="turn")),
                ("planets", models.PositiveIntegerField(verbose_name="planets")),
                ("influence", models.BigIntegerField(verbose_name="influence")),
                ("credits", models.BigIntegerField(verbose_name="credits")),
                ("income", models.BigIntegerField(verbose_name="income")),
            ],
            options={
                "verbose_name": "standing",
                "verbose_name_plural": "standings",
            },
        ),
        migrations.CreateModel(
            name="Structure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("type", models.CharField(max_length=50, verbose_name="type")),
                ("kind", models.CharField(max_length=20, verbose_name="kind")),
                ("level", models.PositiveSmallIntegerField(default=1, verbose_name="level")),
                ("site", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="site")),
                (
                    "health_percent",
                    models.PositiveSmallIntegerField(default=100, help_text="0 is a ruin.", verbose_name="health"),
                ),
                ("experience", models.BigIntegerField(default=0, verbose_name="experience")),
                ("captured_until_turn", models.PositiveIntegerField(blank=True, null=True)),
                ("upgrades_allowed", models.BooleanField(default=True)),
            ],
            options={
                "verbose_name": "structure",
                "verbose_name_plural": "structures",
            },
        ),
        migrations.CreateModel(
            name="Treasury",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("credits", models.PositiveBigIntegerField(default=0, verbose_name="credits")),
            ],
            options={
                "verbose_name": "treasury",
                "verbose_name_plural": "treasuries",
            },
        ),
        migrations.CreateModel(
            name="Victory",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "condition",
                    models.CharField(
                        choices=[
                            ("domination", "domination"),
                            ("ascension", "ascension"),
                            ("wealth", "wealth"),
                            ("last_turn", "most planets at the end"),
                            ("organiser", "ended by the organiser"),
                        ],
                        max_length=12,
                        verbose_name="condition",
                    ),
                ),
                ("turn", models.PositiveIntegerField(verbose_name="turn")),
            ],
            options={
                "verbose_name": "victory",
                "verbose_name_plural": "victories",
            },
        ),
        migrations.CreateModel(
            name="Wallet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("credits", models.PositiveBigIntegerField(default=0, verbose_name="credits")),
                ("escrow", models.PositiveBigIntegerField(default=0, verbose_name="credits in escrow")),
                ("ships", models.PositiveBigIntegerField(default=0, verbose_name="ships")),
                ("ships_set_aside", models.PositiveBigIntegerField(default=0, verbose_name="ships set aside")),
            ],
            options={
                "verbose_name": "wallet",
                "verbose_name_plural": "wallets",
            },
        ),
    ]
