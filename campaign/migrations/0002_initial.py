import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
        ("clans", "0001_initial"),
        ("core", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="ascent",
            name="clan",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clans.clan"),
        ),
        migrations.AddField(
            model_name="ascent",
            name="season",
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="core.season"),
        ),
        migrations.AddField(
            model_name="calendarkey",
            name="clan",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="clans.clan"),
        ),
        migrations.AddField(
            model_name="calendarkey",
            name="player",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="controlchange",
            name="clan",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clans.clan"
            ),
        ),
        migrations.AddField(
            model_name="controlchange",
            name="former_clan",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clans.clan"
            ),
        ),
        migrations.AddField(
            model_name="controlchange",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="controlchange",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="control_changes", to="core.season"
            ),
        ),
        migrations.AddField(
            model_name="devotion",
            name="clan",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clans.clan"),
        ),
        migrations.AddField(
            model_name="devotion",
            name="season",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="core.season"),
        ),
        migrations.AddField(
            model_name="fleet",
            name="clan",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clans.clan"
            ),
        ),
        migrations.AddField(
            model_name="fleet",
            name="player",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name="fleet",
            name="season",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="core.season"),
        ),
        migrations.AddField(
            model_name="influence",
            name="clan",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clans.clan"
            ),
        ),
        migrations.AddField(
            model_name="influence",
            name="player",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name="influence",
            name="season",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="core.season"),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="ledger", to="core.season"
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="links", to="core.season"
            ),
        ),
        migrations.AddField(
            model_name="planet",
            name="clan",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="planets",
                to="clans.clan",
            ),
        ),
        migrations.AddField(
            model_name="planet",
            name="moon_of",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="moons",
                to="campaign.planet",
            ),
        ),
        migrations.AddField(
            model_name="planet",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="planets",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="planet",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="planets", to="core.season"
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="a",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.planet"
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="b",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.planet"
            ),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="planet",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="campaign.planet",
            ),
        ),
        migrations.AddField(
            model_name="influence",
            name="planet",
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaign.planet"),
        ),
        migrations.AddField(
            model_name="fleet",
            name="planet",
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaign.planet"),
        ),
        migrations.AddField(
            model_name="controlchange",
            name="planet",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="control_changes", to="campaign.planet"
            ),
        ),
        migrations.AddField(
            model_name="research",
            name="clan",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="research", to="clans.clan"
            ),
        ),
        migrations.AddField(
            model_name="research",
            name="officer",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="research",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="research", to="core.season"
            ),
        ),
        migrations.AddField(
            model_name="scheduledattack",
            name="clan",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="attacks", to="clans.clan"
            ),
        ),
        migrations.AddField(
            model_name="scheduledattack",
            name="planet",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="attacks", to="campaign.planet"
            ),
        ),
        migrations.AddField(
            model_name="scheduledattack",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="attacks", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="scheduledattack",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="attacks", to="core.season"
            ),
        ),
        migrations.AddField(
            model_name="standing",
            name="clan",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="standings", to="clans.clan"
            ),
        ),
        migrations.AddField(
            model_name="standing",
            name="season",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="standings", to="core.season"
            ),
        ),
        migrations.AddField(
            model_name="structure",
            name="builder_clan",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clans.clan"
            ),
        ),
        migrations.AddField(
            model_name="structure",
            name="captor",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="structure",
            name="captor_clan",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clans.clan"
            ),
        ),
        migrations.AddField(
            model_name="structure",
            name="planet",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="structures", to="campaign.planet"
            ),
        ),
        migrations.AddField(
            model_name="structure",
            name="season",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="structures", to="core.season"
            ),
        ),
        migrations.AddField(
            model_name="treasury",
            name="clan",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="treasuries", to="clans.clan"
            ),
        ),
        migrations.AddField(
            model_name="treasury",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="treasuries", to="core.season"
            ),
        ),
        migrations.AddField(
            model_name="victory",
            name="clan",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="victories",
                to="clans.clan",
            ),
        ),
        migrations.AddField(
            model_name="victory",
            name="season",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="victory", to="core.season"
            ),
        ),
        migrations.AddField(
            model_name="wallet",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="wallets", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="wallet",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="wallets", to="core.season"
            ),
        ),
        migrations.AddConstraint(
            model_name="devotion",
            constraint=models.UniqueConstraint(fields=("season", "clan", "deity"), name="one_devotion_a_deity"),
        ),
        migrations.AddConstraint(
            model_name="planet",
            constraint=models.UniqueConstraint(fields=("season", "number"), name="planet_numbers_differ"),
        ),
        migrations.AddConstraint(
            model_name="planet",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("clan", None), ("owner", None)),
                    models.Q(("clan__isnull", False), ("owner__isnull", False)),
                    _connector="OR",
                ),
                name="a_controlled_planet_has_an_owner",
            ),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.UniqueConstraint(fields=("a", "b"), name="one_link_between_two_planets"),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.CheckConstraint(
                condition=models.Q(("a__lt", models.F("b"))), name="a_link_starts_at_the_lower_id"
            ),
        ),
        migrations.AddIndex(
            model_name="ledgerentry",
            index=models.Index(
                fields=["source_kind", "source_id", "season", "id"], name="campaign_le_source__9de84c_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="ledgerentry",
            index=models.Index(
                fields=["target_kind", "target_id", "season", "id"], name="campaign_le_target__c90568_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.CheckConstraint(condition=models.Q(("amount__gt", 0)), name="an_entry_moves_something"),
        ),
        migrations.AddConstraint(
            model_name="influence",
            constraint=models.UniqueConstraint(fields=("planet", "player"), name="one_influence_a_planet"),
        ),
        migrations.AddConstraint(
            model_name="fleet",
            constraint=models.UniqueConstraint(fields=("planet", "player"), name="one_fleet_a_planet"),
        ),
        migrations.AddConstraint(
            model_name="research",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["queued", "running", "finished"])),
                fields=("season", "clan", "project"),
                name="a_project_is_done_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="research",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "running")), fields=("season", "clan"), name="one_project_runs_at_a_time"
            ),
        ),
        migrations.AddIndex(
            model_name="scheduledattack",
            index=models.Index(fields=["season", "status", "at"], name="campaign_sc_season__cb745e_idx"),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(fields=("season", "turn", "clan"), name="one_standing_a_turn"),
        ),
        migrations.AddIndex(
            model_name="structure",
            index=models.Index(fields=["season", "kind"], name="campaign_st_season__a60800_idx"),
        ),
        migrations.AddConstraint(
            model_name="structure",
            constraint=models.UniqueConstraint(fields=("planet", "site"), name="one_structure_on_a_site"),
        ),
        migrations.AddConstraint(
            model_name="structure",
            constraint=models.CheckConstraint(
                condition=models.Q(("health_percent__lte", 100), ("level__gte", 1)), name="structure_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="treasury",
            constraint=models.UniqueConstraint(fields=("season", "clan"), name="one_treasury_a_season"),
        ),
        migrations.AddConstraint(
            model_name="wallet",
            constraint=models.UniqueConstraint(fields=("season", "player"), name="one_wallet_a_season"),
        ),
    ]
