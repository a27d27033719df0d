"""How a client reaches the site: it repeats each request, with the same key, until it has a clear answer."""

import json
import threading
import uuid
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

ANSWER_SECONDS = 120
# A network loses answers too, and a kill rarely falls just between a commit and its answer.
LOST_ANSWERS = 0.02


class AbandonedError(Exception):
    """The run is being broken off."""


@dataclass
class Record:
    """What all clients have seen. Appending to a list is safe from any thread."""

    acknowledged: list = field(default_factory=list)
    problems: list = field(default_factory=list)
    notes: list = field(default_factory=list)
    finishing: threading.Event = field(default_factory=threading.Event)
    abandoned: threading.Event = field(default_factory=threading.Event)

    @property
    def kinds(self):
        return Counter(action.kind for action in list(self.acknowledged))


class Link:
    def __init__(self, ports, token, record, chance):
        self.ports, self.record, self.chance = ports, record, chance
        self.credentials = {"Authorization": f"Bearer {token}"}

    def get(self, path):
        return self.ask("GET", path)[1]

    def post(self, path, body):
        """The answer if the action was acknowledged, or None if it was refused."""
        key = {"Idempotency-Key": str(uuid.uuid4())}
        status, answer, replayed = self.ask("POST", path, body, key)
        if replayed:
            self.record.notes.append("saved by the key")
        if status >= 400:
            self.record.notes.append("refused")
            return None
        if self.chance.random() < LOST_ANSWERS:
            self.record.notes.append("repeated")
            if self.ask("POST", path, body, key)[:2] != (status, answer):
                self.record.problems.append(f"a repeat of POST {path} got another answer")
        return answer

    def ask(self, method, path, body=None, headers=None):
        """The status, the answer, and whether that was a stored one."""
        headers = {**self.credentials, "Content-Type": "application/json", **(headers or {})}
        while not self.record.abandoned.is_set():
            try:
                response, content = self._send(method, path, json.dumps(body) if body is not None else None, headers)
            except ConnectionRefusedError:
                pass
            except TimeoutError:
                self.record.problems.append(f"{method} {path} got no answer in {ANSWER_SECONDS} s")
            except (OSError, HTTPException):
                self.record.notes.append("cut off")
            else:
                if response.status not in (200, 201, 204, 403, 404, 409, 503):
                    self.record.problems.append(f"{method} {path} was answered {response.status}")
                if response.status < 500:
                    return response.status, json.loads(content or "{}"), "Idempotent-Replayed" in response.headers
                self.record.notes.append("unavailable")
            self.record.abandoned.wait(0.5)
        raise AbandonedError

    def look_in(self):
        """Only a player who has had a socket open lately is seated in person."""
        address = f"ws://127.0.0.1:{self.chance.choice(self.ports)}/ws/events/"
        with (
            suppress(OSError, WebSocketException),
            connect(address, additional_headers=self.credentials, proxy=None) as socket,
        ):
            socket.recv(timeout=10)

    def _send(self, method, path, body, headers):
        with closing(HTTPConnection("127.0.0.1", self.chance.choice(self.ports), ANSWER_SECONDS)) as connection:
            connection.request(method, f"/api/v1/{path}", body, headers)
            response = connection.getresponse()
            return response, response.read()
