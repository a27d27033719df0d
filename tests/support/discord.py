"""A stand-in for Discord on loopback, which refuses what Discord's documentation says that it refuses."""

import json
import os
import re
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from django.test import Client
from nacl.signing import SigningKey

from core import clock

APPLICATION, BOT_TOKEN = "4242", "the-bot-token"


def units(text):
    return len(text.encode("utf-16-le")) // 2


def check_message(document, *, buttons_allowed=True):
    rows = document.get("components", [])
    buttons = [button for row in rows for button in row["components"]]
    assert 0 < units(document["content"]) <= 2000
    assert document["allowed_mentions"]["parse"] == [] and len(document["allowed_mentions"].get("users", [])) <= 100
    assert len(rows) <= 5 and all(1 <= len(row["components"]) <= 5 for row in rows) and (buttons_allowed or not rows)
    assert all(0 < units(it["label"]) <= 80 and 0 < len(it["custom_id"]) <= 100 for it in buttons)
    assert len({button["custom_id"] for button in buttons}) == len(buttons)


def check_definition(node):
    assert re.fullmatch(r"[a-z_-]{1,32}", node["name"])
    assert all(0 < len(it) <= 100 for it in (node["description"], *node.get("description_localizations", {}).values()))
    assert not (node.get("autocomplete") and node.get("choices"))
    required = [option.get("required", False) for option in node.get("options", [])]
    assert len(required) <= 25 and required == sorted(required, reverse=True)
    for option in node.get("options", []):
        check_definition(option)


def keep_sample(kind, document):
    """SAMPLES_FOR_DISCORD=FILE collects every payload, to be checked against Discord's OpenAPI description."""
    if path := os.environ.get("SAMPLES_FOR_DISCORD"):
        with Path(path).open("a") as file:
            print(json.dumps([kind, document]), file=file)


class Discord(ThreadingHTTPServer):
    """`received[kind]` lists what it accepted. Each of `failures`, a status and a body, answers one request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin, self.key = f"http://127.0.0.1:{self.server_address[1]}", SigningKey(bytes(32))
        self.received = {kind: [] for kind in ("webhook", "edit", "commands", "channel", "direct")}
        self.failures, self.pictures, self._ids = [], [], count(1000)

    def interact(self, user, kind, data=None, *, id=None, age=0, key=None):
        """Send the site an interaction, signed as Discord signs it."""
        sender = {"member": {"user": {"id": user}}, "token": "interaction-token", "locale": "en-GB"}
        body = json.dumps({"id": str(id or next(self._ids)), "type": kind, "data": data or {}} | sender).encode()
        timestamp = str(int(clock.now().timestamp()) - age)
        signature = (key or self.key).sign(timestamp.encode() + body).signature.hex()
        headers = {"X-Signature-Ed25519": signature, "X-Signature-Timestamp": timestamp}
        client = Client(enforce_csrf_checks=True)
        response = client.post("/discord/interactions/", body, "application/json", headers=headers)
        if response.status_code == 200:
            keep_sample("callback", response.json())
            if response.json()["type"] == 4:
                check_message(response.json()["data"])
        return response

    def command(self, user, word, *, id=None, **values):
        options = [{"name": word, "options": [{"name": name, "value": value} for name, value in values.items()]}]
        return self.interact(user, 2, {"name": "pw", "options": options}, id=id).json()["data"]

    def complete(self, user, word, option, typed=""):
        options = [{"name": word, "options": [{"name": option, "value": typed, "focused": True}]}]
        choices = self.interact(user, 4, {"name": "pw", "options": options}).json()["data"]["choices"]
        assert len(choices) <= 25 and all(units(it["name"]) <= 100 and len(it["value"]) <= 100 for it in choices)
        return {choice["name"]: choice["value"] for choice in choices}

    def press(self, user, message, label, *, id=None):
        (button,) = [it for row in message["components"] for it in row["components"] if it["label"].startswith(label)]
        return self.interact(user, 3, {"custom_id": button["custom_id"]}, id=id).json()["data"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            status, answer = self._take(body)
        except AssertionError:
            status, answer = 400, {"message": "Invalid Form Body", "code": 50035}
        encoded = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(encoded)))
        self.end_headers()
        self.wfile.write(encoded)

    do_PUT = do_PATCH = do_POST

    def _take(self, body):
        address = urlsplit(self.path)
        route = f"{self.command} {address.path.removeprefix('/api/v10')}"
        if not re.fullmatch(r"DiscordBot \(\S+, \S+\)", self.headers["User-Agent"]):
            return 403, {"message": "internal network error", "code": 40333}
        if self.server.failures:
            return self.server.failures.pop(0)
        if "/webhooks/" not in route and self.headers["Authorization"] != f"Bot {BOT_TOKEN}":
            return 401, {"message": "401: Unauthorized", "code": 0}
        document = self._document(body)
        if re.fullmatch(r"POST /webhooks/\d+/[\w-]+", route):
            assert parse_qs(address.query).get("wait") == ["true"]
            check_message(document, buttons_allowed=False)
            kind = "webhook"
        elif route == f"PATCH /webhooks/{APPLICATION}/interaction-token/messages/@original":
            check_message(document)
            kind = "edit"
        elif route == f"PUT /applications/{APPLICATION}/commands":
            list(map(check_definition, document))
            kind = "commands"
        elif route == "POST /users/@me/channels":
            kind = "channel"
        elif re.fullmatch(r"POST /channels/\d+/messages", route):
            check_message(document)
            kind = "direct"
        else:
            return 404, {"message": "404: Not Found", "code": 0}
        keep_sample(kind, document)
        self.server.received[kind].append(document)
        return 200, {"id": "77"}

    def _document(self, body):
        if self.headers.get_content_type() != "multipart/form-data":
            return json.loads(body)
        form = message_from_bytes(f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + body)
        parts = {
            part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True)
            for part in form.get_payload()
        }
        self.server.pictures.append(parts["files[0]"])
        return json.loads(parts["payload_json"])

    def log_message(self, *unused):
        pass
