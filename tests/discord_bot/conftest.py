import pytest

from clans.models import Player
from tests.support.discord import APPLICATION, BOT_TOKEN, Discord
from tests.support.mail import serving

IDS = {"ada": "101", "bob": "102", "cy": "103", "di": "104"}


@pytest.fixture
def discord(settings):
    with serving(Discord()) as server:
        settings.ROOT_URLCONF = "tests.discord_bot.urls"
        settings.DISCORD_BOT_ENABLED, settings.DISCORD_API_URL = True, f"{server.origin}/api"
        settings.DISCORD_CLIENT_ID, settings.DISCORD_BOT_TOKEN = APPLICATION, BOT_TOKEN
        settings.DISCORD_PUBLIC_KEY = server.key.verify_key.encode().hex()
        settings.WEBHOOK_HOSTS = [server.origin]
        yield server


def link(*names):
    for name in names:
        Player.objects.filter(username=name).update(discord_id=IDS[name])
