import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clans", "0001_initial"),
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Strategist",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "next_turn",
                    models.PositiveIntegerField(
                        default=0, help_text="The first turn it has not played.", verbose_name="turn"
                    ),
                ),
                (
                    "clan",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clans.clan"),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="core.season"
                    ),
                ),
            ],
            options={
                "verbose_name": "AI clan",
                "verbose_name_plural": "AI clans",
                "constraints": [models.UniqueConstraint(fields=("season", "clan"), name="one_strategist_a_clan")],
            },
        ),
    ]
