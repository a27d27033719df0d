"""A real server with Discord switched on, against a mock that gives Discord's documented OAuth 2 answers."""

import json
import re
import sqlite3
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
import requests
from django.apps import apps

from tests.support.mail import serving
from tests.support.world import PASSWORD, page_client

pytestmark = pytest.mark.standalone

TOKEN = {
    "access_token": "granted",
    "token_type": "Bearer",
    "expires_in": 604800,
    "refresh_token": "r",
    "scope": "identify",
}
RATE_LIMITED = {"message": "You are being rate limited.", "retry_after": 64.57, "global": False}


class Discord(BaseHTTPRequestHandler):
    """The server's `user` is who is signed in at Discord, and `trouble` what goes wrong."""

    def do_GET(self):
        address, trouble = urlsplit(self.path), self.server.trouble
        query = dict(parse_qsl(address.query))
        if address.path == "/oauth2/authorize":
            self.server.asked = query
            result = {"error": "access_denied"} if trouble == "denied" else {"code": "one-time"}
            state = "forged" if trouble == "state" else query["state"]
            self._answer(302, {}, Location=f"{query['redirect_uri']}?{urlencode({**result, 'state': state})}")
        elif trouble == "busy profile":
            self._answer(429, RATE_LIMITED, **{"Retry-After": "65"})
        elif address.path == "/users/@me" and self.headers["Authorization"] == "Bearer granted":
            self._answer(
                200, {"id": self.server.user, "username": "nelly", "discriminator": "0", "global_name": "Nelly"}
            )
        else:
            self._answer(401, {"message": "401: Unauthorized", "code": 0})

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        expected = {"code": "one-time", "client_secret": "hush", "redirect_uri": self.server.asked["redirect_uri"]}
        if self.server.trouble == "busy token":
            self._answer(429, RATE_LIMITED, **{"Retry-After": "65"})
        elif self.server.trouble == "grant" or not expected.items() <= form.items():
            self._answer(400, {"error": "invalid_grant"})
        else:
            self._answer(200, TOKEN)

    def _answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass


class Visitor:
    def __init__(self, site):
        self.site, self.session = site, requests.Session()
        self.session.get(f"{site}/login/", timeout=60)

    def post(self, path, **form):
        form["csrfmiddlewaretoken"] = self.session.cookies["csrftoken"]
        return self.session.post(self.site + path, form, timeout=60)

    @property
    def name(self):
        return self.session.get(f"{self.site}/api/v1/me/", timeout=60).json().get("username")


def test_signing_in_with_discord(start_site, tmp_path):
    def store(statement):
        with closing(sqlite3.connect(tmp_path / "home" / "planetwars.sqlite3", timeout=30)) as database, database:
            database.execute(statement)

    with serving(HTTPServer(("127.0.0.1", 0), Discord)) as discord:
        discord.user, discord.trouble = "1001", ""
        address = f"http://127.0.0.1:{discord.server_port}"
        site = start_site(
            "serve", "--port", 0, DISCORD_CLIENT_ID="7", DISCORD_CLIENT_SECRET="hush", DISCORD_API_URL=address
        ).url
        store(
            "REPLACE INTO clans_sitesettings (id, name, sign_up, guests_allowed, setup_secret) "
            "VALUES (1, 'x', 'open', 0, 'x')"
        )

        nelly = Visitor(site)
        assert 'value="Nelly"' in nelly.post("/discord/", next="/account/").text
        assert discord.asked["scope"] == "identify"
        assert "Set a password first" in nelly.post("/discord/name/", username="Nelly").text
        again = Visitor(site)
        assert again.post("/discord/", next="/account/").url == f"{site}/account/" and again.name == "Nelly"

        troubles = {"denied": "You cancelled", "busy token": "in 65 s", "busy profile": "in 65 s"}
        for discord.trouble, words in (troubles | dict.fromkeys(["state", "grant"], "did not confirm")).items():
            visitor = Visitor(site)
            assert words in visitor.post("/discord/").text and visitor.name is None
        discord.trouble = ""

        ada = Visitor(site)
        ada.post("/signup/?next=/account/", username="ada", password=PASSWORD)
        assert "already belongs" in ada.post("/discord/", connect="1").text
        discord.user = "1002"
        assert "Disconnect Discord" in ada.post("/discord/", connect="1").text

        discord.user, stranger = "1003", Visitor(site)
        store("UPDATE clans_sitesettings SET sign_up = 'invitation'")
        assert "takes an invitation" in stranger.post("/discord/").text
        store("INSERT INTO clans_invitation (code, note, uses_left, created_at) VALUES ('come', '', 1, '2030-01-01')")
        stranger.post("/discord/", invitation="come", next="/account/")
        stranger.post("/discord/name/", username="invited")
        assert stranger.name == "invited"

        discord.user, waiting = "1004", Visitor(site)
        store("UPDATE clans_sitesettings SET sign_up = 'approval'")
        waiting.post("/discord/")
        assert "Waiting for approval" in waiting.post("/discord/name/", username="patient").text
        assert "not approved" in waiting.post("/discord/").text and waiting.name is None

        store("UPDATE clans_player SET is_staff = 1, is_superuser = 1 WHERE username = 'ada'")
        front_page = ada.session.get(f"{site}/admin/", timeout=60).text
        assert "/admin/clans/player/" in front_page and not re.search(
            "/admin/(account|socialaccount|knox)/", front_page
        )


def test_a_site_without_discord_has_no_trace_of_it(db):
    assert not apps.is_installed("allauth")
    assert "Discord" not in page_client().get("/login/").text
    assert page_client().post("/discord/").status_code == 404
