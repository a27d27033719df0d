from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="storedruleset",
            name="digest",
            field=models.CharField(max_length=64, primary_key=True, serialize=False, verbose_name="checksum"),
        ),
    ]
