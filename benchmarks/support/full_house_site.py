"""Fills an empty site for `full_house`, and prints its people's keys. The first release can run this file too."""

import json
import sys

import django
from django.db.models import F


def main(planets: int, players: int, clans: int) -> None:
    from django.core.management import call_command
    from django.test import Client
    from knox.models import AuthToken

    call_command("migrate", verbosity=0)
    from benchmarks.support.population import Size, fill_room, populate
    from campaign.models import Wallet
    from clans.models import Player

    fill_room(populate(Size(planets, players, clans)))
    Wallet.objects.update(credits=10**6 + F("player"))  # No two top bars are alike.
    sessions, tokens = [], []
    for player in Player.objects.order_by("pk")[: players // 2]:
        (client := Client()).force_login(player)
        sessions.append(client.session.session_key)
        tokens.append(AuthToken.objects.create(player)[1])
    print(json.dumps({"sessions": sessions, "tokens": tokens}))


if __name__ == "__main__":
    django.setup()
    main(*map(int, sys.argv[1:]))
