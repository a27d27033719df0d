import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import clans.accounts.names
import clans.models.accounts
import clans.models.players
import core.clock


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Clan",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=40, verbose_name="name")),
                ("name_key", models.TextField(editable=False)),
                ("tag", models.CharField(max_length=6, verbose_name="tag")),
                ("tag_key", models.TextField(editable=False)),
                ("colour", models.CharField(max_length=7, verbose_name="colour")),
                ("emblem", models.PositiveSmallIntegerField(default=0, verbose_name="emblem")),
                ("icon_digest", models.CharField(blank=True, editable=False, max_length=16)),
                ("description", models.TextField(blank=True, verbose_name="description")),
                ("password", models.CharField(blank=True, editable=False, max_length=128)),
                (
                    "temperament",
                    models.CharField(
                        blank=True, help_text="Only AI clans have one.", max_length=20, verbose_name="temperament"
                    ),
                ),
                ("founded_at", models.DateTimeField(default=core.clock.now, verbose_name="founded")),
                ("dissolved_at", models.DateTimeField(blank=True, null=True, verbose_name="dissolved")),
            ],
            options={
                "verbose_name": "clan",
                "verbose_name_plural": "clans",
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "code",
                    models.CharField(
                        default=clans.models.accounts.new_code, editable=False, max_length=32, unique=True
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=100, verbose_name="note")),
                ("uses_left", models.PositiveIntegerField(default=1, verbose_name="uses left")),
                ("expires_at", models.DateTimeField(blank=True, null=True, verbose_name="expires")),
                ("created_at", models.DateTimeField(default=core.clock.now, verbose_name="created")),
            ],
            options={
                "verbose_name": "invitation",
                "verbose_name_plural": "invitations",
            },
        ),
        migrations.CreateModel(
            name="KnownAddress",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(db_index=True, max_length=64)),
                ("seen_at", models.DateTimeField(default=core.clock.now)),
            ],
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("email", models.EmailField(max_length=254)),
            ],
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField(verbose_name="text")),
                ("created_at", models.DateTimeField(default=core.clock.now, verbose_name="time")),
            ],
            options={
                "verbose_name": "post",
                "verbose_name_plural": "posts",
            },
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                ("id", models.PositiveSmallIntegerField(default=1, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(default="PlanetWars", max_length=60, verbose_name="site name")),
                (
                    "sign_up",
                    models.CharField(
                        choices=[
                            ("open", "open to anybody"),
                            ("invitation", "by invitation"),
                            ("approval", "on approval"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="sign-up",
                    ),
                ),
                (
                    "guests_allowed",
                    models.BooleanField(
                        default=False,
                        help_text="Guests need neither an invitation nor approval.",
                        verbose_name="guests may play",
                    ),
                ),
                (
                    "setup_secret",
                    models.CharField(default=clans.models.accounts.new_code, editable=False, max_length=32),
                ),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
            },
        ),
        migrations.CreateModel(
            name="Treaty",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("ceasefire", "ceasefire"),
                            ("alliance", "alliance"),
                            ("research", "research treaty"),
                            ("war", "war"),
                            ("peace", "peace"),
                        ],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("offered", "offered"),
                            ("active", "active"),
                            ("ending", "ending"),
                            ("ended", "ended"),
                        ],
                        default="offered",
                        max_length=8,
                        verbose_name="status",
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("declined", "declined"),
                            ("withdrawn", "withdrawn"),
                            ("lapsed", "lapsed"),
                            ("expired", "ended after notice"),
                            ("replaced", "replaced by a new treaty"),
                            ("peace", "peace was made"),
                            ("dissolved", "a clan dissolved"),
                        ],
                        max_length=10,
                        verbose_name="outcome",
                    ),
                ),
                ("created_at", models.DateTimeField(default=core.clock.now, verbose_name="created")),
            ],
            options={
                "verbose_name": "treaty",
                "verbose_name_plural": "treaties",
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined")),
                (
                    "username",
                    models.CharField(
                        max_length=40,
                        unique=True,
                        validators=[clans.accounts.names.validate_username],
                        verbose_name="name",
                    ),
                ),
                ("username_key", models.TextField(editable=False, unique=True)),
                (
                    "closure",
                    models.CharField(
                        blank=True,
                        choices=[("pending", "waiting for approval"), ("banned", "banned"), ("deleted", "deleted")],
                        max_length=8,
                        verbose_name="closed because",
                    ),
                ),
                ("session_epoch", models.PositiveIntegerField(default=0, editable=False)),
                ("discord_id", models.CharField(blank=True, editable=False, max_length=32)),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[("en", "English"), ("de", "Deutsch")],
                        max_length=8,
                        verbose_name="language",
                    ),
                ),
                ("time_zone", models.CharField(blank=True, max_length=64, verbose_name="time zone")),
                ("is_guest", models.BooleanField(default=False, verbose_name="guest")),
                ("is_ai", models.BooleanField(default=False, verbose_name="AI")),
                ("last_seen_at", models.DateTimeField(blank=True, null=True, verbose_name="last seen")),
                ("last_active_at", models.DateTimeField(default=core.clock.now, verbose_name="last active")),
                ("last_visit_at", models.DateTimeField(default=core.clock.now, verbose_name="last visit")),
                ("previous_visit_ended_at", models.DateTimeField(blank=True, null=True)),
                ("xp", models.BigIntegerField(default=0, verbose_name="XP")),
                ("rating", models.IntegerField(default=clans.models.players.starting_rating, verbose_name="rating")),
                (
                    "role",
                    models.CharField(
                        blank=True,
                        choices=[("member", "member"), ("officer", "officer"), ("founder", "founder")],
                        max_length=8,
                        verbose_name="role",
                    ),
                ),
                ("joined_clan_at", models.DateTimeField(blank=True, null=True)),
                ("barred_until_turn", models.PositiveIntegerField(default=0)),
                ("commander_name", models.CharField(blank=True, max_length=40, verbose_name="commander")),
                ("perks", models.JSONField(blank=True, default=list, verbose_name="perks")),
                ("doctrine_style", models.CharField(default="balanced", max_length=10, verbose_name="style")),
                ("doctrine_raids", models.BooleanField(default=False, verbose_name="raids structures")),
                ("doctrine_keeps", models.BooleanField(default=True, verbose_name="keeps captures")),
                (
                    "barred_in_season",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="core.season",
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
            managers=[
                ("objects", clans.models.players.PlayerManager()),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(editable=False, max_length=128, unique=True)),
                ("name", models.CharField(blank=True, max_length=40, verbose_name="name")),
                ("created_at", models.DateTimeField(verbose_name="created")),
                ("expires_at", models.DateTimeField(verbose_name="expires")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "API token",
                "verbose_name_plural": "API tokens",
            },
        ),
        migrations.CreateModel(
            name="ClanIcon",
            fields=[
                (
                    "clan",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="clans.clan",
                    ),
                ),
                ("webp", models.BinaryField()),
            ],
            options={
                "verbose_name": "clan icon",
                "verbose_name_plural": "clan icons",
            },
        ),
        migrations.AddConstraint(
            model_name="clan",
            constraint=models.UniqueConstraint(fields=("name_key",), name="clan_names_differ"),
        ),
        migrations.AddConstraint(
            model_name="clan",
            constraint=models.UniqueConstraint(fields=("tag_key",), name="clan_tags_differ"),
        ),
        migrations.AddField(
            model_name="player",
            name="clan",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="members",
                to="clans.clan",
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="created_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="invitation",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="players",
                to="clans.invitation",
            ),
        ),
        migrations.AddField(
            model_name="knownaddress",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="known_addresses",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="letter",
            name="player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="letters",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="post",
            name="author",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="posts", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="post",
            name="clan",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="posts", to="clans.clan"),
        ),
        migrations.AddConstraint(
            model_name="sitesettings",
            constraint=models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site"),
        ),
        migrations.AddField(
            model_name="treaty",
            name="proposer",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clans.clan"),
        ),
        migrations.AddField(
            model_name="treaty",
            name="recipient",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clans.clan"),
        ),
        migrations.AddField(
            model_name="treaty",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="treaties", to="core.season"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                condition=models.Q(("discord_id", ""), _negated=True),
                fields=("discord_id",),
                name="one_player_for_each_discord_account",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(("closure", ""), ("is_active", False), _connector="OR"),
                name="closed_accounts_are_inactive",
            ),
        ),
        migrations.AddConstraint(
            model_name="knownaddress",
            constraint=models.UniqueConstraint(fields=("player", "digest"), name="one_row_for_each_address"),
        ),
        migrations.AddIndex(
            model_name="treaty",
            index=models.Index(fields=["season", "status"], name="clans_treat_season__376c4d_idx"),
        ),
        migrations.AddConstraint(
            model_name="treaty",
            constraint=models.CheckConstraint(
                condition=models.Q(("proposer", models.F("recipient")), _negated=True), name="treaty_has_two_clans"
            ),
        ),
    ]
