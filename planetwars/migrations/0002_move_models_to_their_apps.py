from django.db import migrations

from core.moved.migrating import hand_over_table, move_content_type


class Migration(migrations.Migration):
    dependencies = [
        ("planetwars", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        hand_over_table("delivery", "notifications_delivery"),
        hand_over_table("guideprogress", "briefing_guideprogress"),
        hand_over_table("mailbox", "notifications_mailbox"),
        hand_over_table("notification", "notifications_notification"),
        hand_over_table("strategist", "seasons_strategist"),
        hand_over_table("topicchoice", "notifications_topicchoice"),
        hand_over_table("webhook", "notifications_webhook"),
        move_content_type("planetwars.delivery", "notifications.delivery"),
        move_content_type("planetwars.guideprogress", "briefing.guideprogress"),
        move_content_type("planetwars.mailbox", "notifications.mailbox"),
        move_content_type("planetwars.notification", "notifications.notification"),
        move_content_type("planetwars.strategist", "seasons.strategist"),
        move_content_type("planetwars.topicchoice", "notifications.topicchoice"),
        move_content_type("planetwars.webhook", "notifications.webhook"),
    ]
