"""Plays a practice battle through the API, with only the standard library.

Usage: python3 practice_bot.py SITE USERNAME [LEVEL]. The password is asked for, or read from BOT_PASSWORD.
"""

import getpass
import json
import os
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen


class Site:
    def __init__(self, address: str) -> None:
        self.address = address.rstrip("/")
        self.headers = {"Content-Type": "application/json"}

    def call(self, path: str, body: dict | None = None) -> dict:
        """GET, or POST if there is a body."""
        data = None if body is None else json.dumps(body).encode()
        while True:
            try:
                with urlopen(Request(f"{self.address}/api/v1/{path}", data, self.headers), timeout=30) as response:
                    return json.load(response)
            except HTTPError as error:
                if error.code != 429:
                    sys.exit(f"{path}: {error.code} {error.read().decode()}")
                time.sleep(int(error.headers["Retry-After"]))


def choose_orders(state: dict, shop: dict) -> list[dict]:
    """Send the best unit for the money down the free lane where the enemy has come furthest."""
    units = [unit for unit in shop["units"] if unit["affordable"]]
    if not units or not shop["free_lanes"]:
        return []
    enemies = [(field, lane) for lane, field, side, *_ in state["units"] if side == "defender"]
    lanes = [lane for _, lane in sorted(enemies) if lane in shop["free_lanes"]] or shop["free_lanes"]
    best = max(units, key=lambda unit: unit["health"] * unit["damage"] / unit["price"])
    return [{"deploy": best["type"], "lane": lanes[0]}]


def main(address: str, username: str, level: str = "recruit") -> None:
    site = Site(address)
    password = os.environ.get("BOT_PASSWORD") or getpass.getpass()
    token = site.call("tokens/", {"username": username, "password": password})["token"]
    site.headers["Authorization"] = f"Bearer {token}"

    battle = site.call("practice/", {"level": level})
    path = f"battles/{battle['id']}/"
    print(f"Watch at {site.address}/{path}")
    while battle["status"] == "running":
        if battle["to_move"] == "attacker":
            orders = choose_orders(battle["state"], battle["options"][0])
            battle = site.call(path + "orders/", {"turn": battle["turn"], "orders": orders, "end_turn": True})
        else:
            time.sleep(0.1)
            battle = site.call(path)
    print(f"The {battle['winner']} won after {battle['turn']} turns.")


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
