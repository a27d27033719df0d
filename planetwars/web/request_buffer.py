"""Receives a whole request before a thread is spent on it, so that slow senders cannot occupy the threads."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote_from_bytes

from django.conf import settings
from django.http import HttpResponse

from core.processes.outages import note_failure
from planetwars.web.middleware import body_limit
from planetwars.web.outages import outage_response

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[..., Awaitable[None]]

SILENCE_SECONDS = 60
CHUNK_BYTES = 2**16
PRINTABLE = bytes(range(0x21, 0x7F))


class RequestBuffer:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        # WSGI spells `-` and `_` alike, which would let a client add to a proxy's headers.
        scope["headers"] = [(name, value) for name, value in scope["headers"] if b"_" not in name]
        if not scope["query_string"].isascii():
            scope["query_string"] = quote_from_bytes(scope["query_string"], PRINTABLE).encode()
        headers = dict(scope["headers"])
        limit = body_limit(headers.get(b"content-type", b"").decode("latin-1"))
        if b"transfer-encoding" not in headers and not 0 < int(headers.get(b"content-length", 0)) <= limit:
            await self.application(scope, receive, send)  # There is no body, or `size_limit` refuses it unread.
            return
        with SpooledTemporaryFile(settings.MAX_REQUEST_BYTES) as body:
            try:
                await _receive_into(body, receive, limit)
            except (ConnectionError, TimeoutError):
                await _send_and_close(HttpResponse(status=408), send)
                return
            except OSError as error:
                if not (outage := note_failure(error)):
                    raise
                with suppress(OSError):  # Closing would try once more to write what is left.
                    body.close()
                await _send_and_close(outage_response(scope["path"], outage), send)
                return
            if b"content-length" not in headers:  # Django reads a chunked body as empty.
                scope["headers"].append((b"content-length", b"%d" % body.tell()))
            await self.application(scope, _replay(body), send)


async def _send_and_close(response: HttpResponse, send: Send) -> None:
    response["Connection"] = "close"
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})


async def _receive_into(body: IO[bytes], receive: Receive, limit: int) -> None:
    while body.tell() <= limit:
        async with asyncio.timeout(SILENCE_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            body.flush()
            return


def _replay(body: IO[bytes]) -> Receive:
    length = body.tell()
    body.seek(0)

    async def receive() -> Message:
        return {"type": "http.request", "body": body.read(CHUNK_BYTES), "more_body": body.tell() < length}

    return receive
