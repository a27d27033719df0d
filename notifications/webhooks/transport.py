"""One request, bounded in time and size. `http.client` follows no redirect and reads no proxy or .netrc settings."""

import json
import math
import socket
import threading
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from email.utils import parsedate_to_datetime
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import Any

from core import clock
from notifications.webhooks.addresses import Address

TIMEOUT_SECONDS = 5.0
LARGEST_ANSWER = 16384
LONGEST_WAIT_SECONDS = 15 * 60
_HEADERS = {"Content-Type": "application/json", "User-Agent": "PlanetWars", "Connection": "close"}


@dataclass(frozen=True)
class Answer:
    """`status` is None if none came. `wait` is how long the receiver wants to be left alone."""

    status: int | None
    wait: timedelta = timedelta()
    # Its body, if that is a small JSON object.
    document: Mapping[str, Any] = field(default_factory=dict)

    @property
    def ok(self) -> bool:
        return self.status is not None and 200 <= self.status < 300


def post(address: Address, body: bytes, headers: Mapping[str, str], *, method: str = "POST") -> Answer:
    secure, host, port = address.origin
    with closing((HTTPSConnection if secure else HTTPConnection)(host, port, timeout=TIMEOUT_SECONDS)) as connection:
        try:
            connection.connect()
        except OSError:
            return Answer(None)
        # A socket's timeout is for each read, so a receiver that drips bytes would never trip it.
        watchdog = threading.Timer(TIMEOUT_SECONDS, _cut, [connection.sock])
        watchdog.start()
        try:
            connection.request(method, address.path, body, {**_HEADERS, **headers})
            with connection.getresponse() as response:
                document = _document(response)
                return Answer(response.status, timedelta(seconds=_seconds_to_wait(response, document)), document)
        except (OSError, HTTPException):
            return Answer(None)
        finally:
            watchdog.cancel()


def _cut(line: socket.socket) -> None:
    with suppress(OSError):
        socket.socket.shutdown(line, socket.SHUT_RDWR)  # Beneath TLS, whose state belongs to the reading thread.


def _document(response: HTTPResponse) -> dict[str, Any]:
    with suppress(OSError, HTTPException, ValueError, RecursionError):
        if isinstance(document := json.loads(response.read(LARGEST_ANSWER)), dict):
            return document
    return {}


def _seconds_to_wait(response: HTTPResponse, document: Mapping[str, Any]) -> float:
    waits: list[object] = [response.getheader("Retry-After")]
    if response.getheader("X-RateLimit-Remaining") == "0":
        waits.append(response.getheader("X-RateLimit-Reset-After"))
    if response.status == 429:
        waits.append(document.get("retry_after"))
    return min(max(0, *map(_seconds, waits)), LONGEST_WAIT_SECONDS)


def _seconds(wait: object) -> float:
    """A number of seconds or an HTTP date. Anything else is no wait."""
    with suppress(ValueError):
        seconds = float(str(wait))
        return 0 if math.isnan(seconds) else seconds
    with suppress(ValueError, TypeError, OverflowError):
        return (parsedate_to_datetime(str(wait)) - clock.now()).total_seconds()
    return 0
