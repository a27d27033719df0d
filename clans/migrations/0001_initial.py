import django.contrib.auth.models
import django.contrib.auth.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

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
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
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
                ("username_key", models.TextField(editable=False, unique=True)),
                ("is_ai", models.BooleanField(default=False, verbose_name="AI")),
                ("last_seen_at", models.DateTimeField(blank=True, null=True, verbose_name="last seen")),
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
                ("objects", django.contrib.auth.models.UserManager()),
            ],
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
