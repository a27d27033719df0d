from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0008_rule_changes"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ledgerentry",
            name="reason",
            field=models.CharField(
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
                    ("ruling", "taken back by a ruling"),
                    ("gift", "treaty gift"),
                    ("new_ships", "new ships"),
                    ("sending", "sent into orbit"),
                    ("scheduling", "set aside for an attack"),
                    ("return", "ships returned"),
                    ("invasion", "invasion"),
                    ("engagement", "fleet engagement"),
                    ("bombing", "bombing"),
                    ("treaty", "paid for a treaty"),
                    ("tribute", "tribute"),
                    ("surety", "deposit for a treaty"),
                    ("joining", "sold on joining a clan"),
                    ("leaving", "a member left"),
                ],
                max_length=12,
                verbose_name="reason",
            ),
        ),
        migrations.AlterField(
            model_name="ledgerentry",
            name="source_kind",
            field=models.CharField(
                choices=[
                    ("player", "player"),
                    ("escrow", "escrow"),
                    ("orbit", "orbit"),
                    ("treasury", "treasury"),
                    ("treaty", "a treaty’s deposits"),
                    ("locals", "the locals"),
                    ("battle", "battle"),
                    ("galaxy", "the galaxy"),
                ],
                max_length=10,
                verbose_name="from",
            ),
        ),
        migrations.AlterField(
            model_name="ledgerentry",
            name="target_kind",
            field=models.CharField(
                choices=[
                    ("player", "player"),
                    ("escrow", "escrow"),
                    ("orbit", "orbit"),
                    ("treasury", "treasury"),
                    ("treaty", "a treaty’s deposits"),
                    ("locals", "the locals"),
                    ("battle", "battle"),
                    ("galaxy", "the galaxy"),
                ],
                max_length=10,
                verbose_name="to",
            ),
        ),
    ]
