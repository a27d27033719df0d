import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clans", "0002_move_account_models"),
        ("planetwars", "0002_move_models_to_their_apps"),
        ("campaign", "0001_initial"),
        ("core", "0001_initial"),
    ]

    # The tables exist already.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="GuideProgress",
                    fields=[
                        (
                            "player",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                primary_key=True,
                                related_name="+",
                                serialize=False,
                                to=settings.AUTH_USER_MODEL,
                                verbose_name="player",
                            ),
                        ),
                        ("hidden", models.BooleanField(default=False, verbose_name="hidden")),
                        (
                            "passed",
                            models.JSONField(
                                default=list,
                                help_text="The steps that were seen or skipped.",
                                verbose_name="steps passed",
                            ),
                        ),
                        (
                            "settled_in",
                            models.ForeignKey(
                                blank=True,
                                help_text="A guest gets one start a season.",
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to="core.season",
                                verbose_name="given a start in",
                            ),
                        ),
                        (
                            "target",
                            models.ForeignKey(
                                blank=True,
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to="campaign.planet",
                                verbose_name="target",
                            ),
                        ),
                    ],
                    options={
                        "verbose_name": "progress in the guide",
                        "verbose_name_plural": "progress in the guide",
                    },
                ),
            ]
        )
    ]
