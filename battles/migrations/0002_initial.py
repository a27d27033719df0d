import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("battles", "0001_initial"),
        ("campaign", "0001_initial"),
        ("clans", "0001_initial"),
        ("core", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="attacking_clan",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="clans.clan",
            ),
        ),
        migrations.AddField(
            model_name="battle",
            name="controlling_clan",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="clans.clan",
            ),
        ),
        migrations.AddField(
            model_name="battle",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="battle",
            name="planet",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="battles",
                to="campaign.planet",
            ),
        ),
        migrations.AddField(
            model_name="battle",
            name="referee",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="battle",
            name="ruleset",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="core.storedruleset"
            ),
        ),
        migrations.AddField(
            model_name="battle",
            name="season",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="battles",
                to="core.season",
            ),
        ),
        migrations.AddField(
            model_name="chatmessage",
            name="battle",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="chat", to="battles.battle"
            ),
        ),
        migrations.AddField(
            model_name="chatmessage",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="battle_chat", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="holdup",
            name="planet",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.planet"
            ),
        ),
        migrations.AddField(
            model_name="holdup",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="holdup",
            name="season",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="core.season"),
        ),
        migrations.AddField(
            model_name="movelog",
            name="battle",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="log", to="battles.battle"
            ),
        ),
        migrations.AddField(
            model_name="odds",
            name="ruleset",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="core.storedruleset"
            ),
        ),
        migrations.AddField(
            model_name="roomentry",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="room_entries", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="roomentry",
            name="season",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="room", to="core.season"
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="battle",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="battles.battle"
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="clan",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="clans.clan",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="seats", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddIndex(
            model_name="battle",
            index=models.Index(fields=["season", "id"], name="battles_bat_season__90f030_idx"),
        ),
        migrations.AddIndex(
            model_name="battle",
            index=models.Index(fields=["season", "status", "id"], name="battles_bat_season__e675a3_idx"),
        ),
        migrations.AddConstraint(
            model_name="battle",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "running")), fields=("planet",), name="one_battle_on_a_planet"
            ),
        ),
        migrations.AddConstraint(
            model_name="movelog",
            constraint=models.UniqueConstraint(fields=("battle", "revision"), name="one_move_a_revision"),
        ),
        migrations.AddConstraint(
            model_name="roomentry",
            constraint=models.UniqueConstraint(fields=("season", "player"), name="in_the_room_once"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("battle", "player"), name="one_seat_in_a_battle"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("engaged", True)), fields=("player",), name="one_battle_at_a_time"
            ),
        ),
    ]
