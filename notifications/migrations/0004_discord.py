from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0003_plans_and_mentions"),
    ]

    operations = [
        migrations.AddField(
            model_name="webhook",
            name="rhythm",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "Each event as it happens"),
                    ("turn", "A digest with the map each turn"),
                    ("day", "A digest with the map once a day"),
                ],
                max_length=4,
                verbose_name="what it gets",
            ),
        ),
        migrations.AddField(
            model_name="webhook",
            name="summed_up_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="last digest"),
        ),
        migrations.AddField(
            model_name="webhook",
            name="summed_up_turn",
            field=models.PositiveIntegerField(default=0, verbose_name="turn of the last digest"),
        ),
        migrations.AlterField(
            model_name="notification",
            name="topic",
            field=models.CharField(
                choices=[
                    ("fleet", "A fleet over one of our planets"),
                    ("battle", "My battle starts or needs me"),
                    ("result", "A result"),
                    ("territory", "A planet or structure won or lost"),
                    ("plan", "A planned attack or new standing orders"),
                    ("mention", "Somebody mentions me"),
                    ("treaty", "A treaty offer"),
                    ("message", "A message"),
                    ("order", "An order filled"),
                    ("research", "Research done"),
                    ("notice", "A notice"),
                ],
                max_length=10,
                verbose_name="topic",
            ),
        ),
        migrations.AlterField(
            model_name="topicchoice",
            name="channel",
            field=models.CharField(
                choices=[
                    ("off", "Off"),
                    ("inbox", "Inbox"),
                    ("email", "Inbox and email"),
                    ("discord", "Inbox and Discord"),
                ],
                max_length=7,
                verbose_name="channel",
            ),
        ),
        migrations.AlterField(
            model_name="topicchoice",
            name="topic",
            field=models.CharField(
                choices=[
                    ("fleet", "A fleet over one of our planets"),
                    ("battle", "My battle starts or needs me"),
                    ("result", "A result"),
                    ("territory", "A planet or structure won or lost"),
                    ("plan", "A planned attack or new standing orders"),
                    ("mention", "Somebody mentions me"),
                    ("treaty", "A treaty offer"),
                    ("message", "A message"),
                    ("order", "An order filled"),
                    ("research", "Research done"),
                    ("notice", "A notice"),
                ],
                max_length=10,
                verbose_name="topic",
            ),
        ),
        migrations.AlterField(
            model_name="webhook",
            name="problem",
            field=models.CharField(
                blank=True,
                choices=[
                    ("gone", "The receiver no longer knows this address."),
                    ("redirect", "The receiver answered with a redirect, which is never followed."),
                    ("rejected", "The receiver rejected the message. Check the format."),
                    ("unreachable", "The receiver did not answer properly."),
                    ("not_allowed", "The site no longer allows this host."),
                    ("blocked", "Discord's firewall turned this site's request away. It will be tried again."),
                    (
                        "forum",
                        "That is a forum channel. Open a post in it, and add ?thread_id= and its id to the address.",
                    ),
                    ("keeper_left", "Whoever set the address has left the clan."),
                ],
                max_length=12,
                verbose_name="problem",
            ),
        ),
    ]
