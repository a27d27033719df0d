"""A client that knows only what docs/developers/api.md promises: plain HTTP, a token and sockets."""

import json
from contextlib import contextmanager

import requests
from websockets.sync.client import connect

PATIENCE_SECONDS = 60


class Outsider:
    def __init__(self, site, username=None):
        self.site, self.headers = site, {}
        if username:
            credentials = {"username": username, "password": "correct horse battery"}
            self.id = self.post("players/", 201, **credentials)["id"]
            self.headers["Authorization"] = f"Bearer {self.post('tokens/', 201, **credentials)['token']}"

    def request(self, method, path, status, headers=None, **options):
        address = path if path.startswith("http") else f"{self.site}/api/v1/{path}"
        response = requests.request(
            method, address, headers=self.headers | (headers or {}), timeout=PATIENCE_SECONDS, **options
        )
        assert response.status_code == status, f"{method} {path}: {response.status_code} {response.text:.300}"
        if status >= 400:
            assert {"code", "detail"} <= set(response.json()) <= {"code", "detail", "fields"}
        return response

    def get(self, path, status=200):
        return self.request("GET", path, status).json()

    def post(self, path, status=200, /, key=None, **body):
        return self.request("POST", path, status, {"Idempotency-Key": key} if key else {}, json=body).json()

    def delete(self, path, status=204):
        self.request("DELETE", path, status)

    def every(self, path):
        rows = []
        while path:
            page = self.get(path)
            rows, path = rows + page["results"], page["next"]
        return rows

    @contextmanager
    def socket(self, path):
        """Yields a function that waits for the next message."""
        with connect(self.site.replace("http", "ws", 1) + path, additional_headers=self.headers) as socket:
            yield lambda: json.loads(socket.recv(PATIENCE_SECONDS))


def has(row, names):
    return set(names.split()) <= set(row)
