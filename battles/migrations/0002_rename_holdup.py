from django.db import migrations

from core.moved.migrating import move_content_type


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        migrations.RenameModel("Holdup", "WaitReason"),
        migrations.AlterModelOptions(
            "waitreason", {"verbose_name": "reason for waiting", "verbose_name_plural": "reasons for waiting"}
        ),
        move_content_type("battles.holdup", "battles.waitreason"),
    ]
