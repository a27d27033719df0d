from django.db import migrations

from core.moved.migrating import hand_over_table, move_content_type


class Migration(migrations.Migration):
    dependencies = [
        ("clans", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        hand_over_table("apitoken", "accounts_apitoken"),
        hand_over_table("knownaddress", "accounts_knownaddress"),
        hand_over_table("letter", "accounts_queuedemail"),
        move_content_type("clans.apitoken", "accounts.apitoken"),
        move_content_type("clans.knownaddress", "accounts.knownaddress"),
        move_content_type("clans.letter", "accounts.queuedemail"),
    ]
