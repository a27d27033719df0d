import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clans", "0002_move_account_models"),
        ("planetwars", "0002_move_models_to_their_apps"),
        ("core", "0001_initial"),
    ]

    # The tables exist already.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Strategist",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "next_turn",
                            models.PositiveIntegerField(
                                default=0, help_text="The first turn it has not played.", verbose_name="turn"
                            ),
                        ),
                        (
                            "clan",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="+",
                                to="clans.clan",
                                verbose_name="clan",
                            ),
                        ),
                        (
                            "season",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="core.season",
                                verbose_name="season",
                            ),
                        ),
                    ],
                    options={
                        "verbose_name": "AI clan",
                        "verbose_name_plural": "AI clans",
                        "constraints": [
                            models.UniqueConstraint(fields=("season", "clan"), name="one_strategist_a_clan")
                        ],
                    },
                ),
            ]
        )
    ]
