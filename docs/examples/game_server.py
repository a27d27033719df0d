"""A game server's side of a match: it hears the webhook, has the game played, and reports the winners.

    python game_server.py SITE TOKEN SECRET PORT

Only `play` knows the other game. Everything here is the standard library.
"""

import hashlib
import hmac
import json
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any
from urllib.request import Request, urlopen

OLDEST_SECONDS = 300


def play(match: dict[str, Any]) -> list[str]:
    """Host `match["map"]` for its teams, with its advantages, and return the winners' names. Here, attackers win."""
    return [player["game_name"] for player in match["teams"]["attacker"]]


def is_signed(body: bytes, timestamp: str, signature: str, secret: str) -> bool:
    expected = hmac.new(secret.encode(), timestamp.encode() + b"." + body, hashlib.sha256).hexdigest()
    signed = hmac.compare_digest(signature.encode(), f"sha256={expected}".encode())
    return signed and time.time() - int(timestamp) < OLDEST_SECONDS


def report(site: str, token: str, match: int, winners: list[str]) -> None:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    body = json.dumps({"winners": winners}).encode()
    urlopen(Request(f"{site}/api/v1/battles/{match}/report/", body, headers), timeout=30).close()


def make_server(site: str, token: str, secret: str, port: int) -> HTTPServer:
    hosted: set[int] = set()

    class Webhook(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            stamps = (self.headers.get(f"X-PlanetWars-{name}", "") for name in ("Timestamp", "Signature"))
            signed = is_signed(body, next(stamps), next(stamps), secret)
            # Answered first, since a game takes longer than the site waits.
            self.send_response(204 if signed else 401)
            self.end_headers()
            for event in json.loads(body)["events"] if signed else ():
                match = event.get("match")
                if match and match["stage"] == "to_play" and match["id"] not in hosted:
                    hosted.add(match["id"])
                    report(site, token, match["id"], play(match))

    return HTTPServer(("127.0.0.1", port), Webhook)


if __name__ == "__main__":
    make_server(sys.argv[1], sys.argv[2], sys.argv[3], int(sys.argv[4])).serve_forever()
