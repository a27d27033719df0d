"""The check of allowed hosts is a pure function: nothing here connects anywhere."""

import pytest

from core.actions.refusals import refusal_of
from notifications.webhooks.addresses import allowed_address
from planetwars.settings import services

pytestmark = pytest.mark.standalone
HOSTS = ["discord.com", "Hooks.example.org:8443", "http://bot.example:9000"]
PATH = "/api/webhooks/1/a-b_c"


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        (f"https://discord.com{PATH}", (True, "discord.com", 443)),
        (f"HTTPS://Discord.com:443{PATH}?thread_id=5", (True, "discord.com", 443)),
        ("https://hooks.example.org:8443", (True, "hooks.example.org", 8443)),
        ("http://bot.example:9000/news", (False, "bot.example", 9000)),
    ],
)
def test_listed_hosts_are_allowed(url, origin):
    assert allowed_address(url, HOSTS).origin == origin


@pytest.mark.parametrize(
    "url",
    [
        f"http://discord.com{PATH}",
        f"https://discord.com:8443{PATH}",
        f"https://discord.com.example.org{PATH}",
        f"https://notdiscord.com{PATH}",
        f"https://sub.discord.com{PATH}",
        f"https://discord.com@example.org{PATH}",
        f"https://example.org\\@discord.com{PATH}",
        f"https://example.org#@discord.com{PATH}",
        f"https://di\N{LATIN SMALL LETTER LONG S}cord.com{PATH}",
        f"https://discord.com{PATH}\r\nHost: example.org",
        f"https://discord.com{PATH}\n",
        f"https://discord.com{PATH}\0",
        f"https://discord.com{PATH}/../../../users/a-b_c",
        f"https://discord.com{PATH}{'c' * 500}",
        f"ftp://discord.com{PATH}",
        "https://hooks.example.org/",
        "",
    ],
)
def test_everything_else_is_refused_without_repeating_the_secret(url):
    refusal = refusal_of(allowed_address, url, HOSTS)
    assert refusal and "a-b_c" not in str(refusal)


def test_by_default_only_discord_is_allowed():
    assert not refusal_of(allowed_address, f"https://discord.com{PATH}", services.WEBHOOK_HOSTS)
    assert refusal_of(allowed_address, "https://example.org/", services.WEBHOOK_HOSTS).code == "host_not_allowed"
