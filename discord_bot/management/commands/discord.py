from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from core.processes import commands
from discord_bot.commands import definitions
from notifications.discord import api


class Command(commands.Command):
    help = "Registers the /pw commands with Discord. Run it again after an upgrade."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("what", choices=["register"])

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.DISCORD_BOT_ENABLED:
            raise CommandError("Set DISCORD_CLIENT_ID, DISCORD_PUBLIC_KEY and DISCORD_BOT_TOKEN first.")
        answer = api.call("PUT", f"/applications/{settings.DISCORD_CLIENT_ID}/commands", definitions())
        if answer.status is None:
            raise CommandError(f"Cannot reach {settings.DISCORD_API_URL}.")
        if not answer.ok:
            advice = " Check DISCORD_BOT_TOKEN and DISCORD_CLIENT_ID." if answer.status in (401, 403, 404) else ""
            raise CommandError(
                f"Discord answered {answer.status}: {answer.document.get('message', 'no reason')}.{advice}"
            )
        self.stdout.write(f"Registered /pw. The application's endpoint is {settings.SITE_URL}/discord/interactions/")
