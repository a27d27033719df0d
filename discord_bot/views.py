"""Discord's endpoint, and the page that gives a player the code for `/pw link`."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.db import connections
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey
from pydantic import ValidationError

from accounts.services.passwords import require_not_guest
from clans.rights import signed_in
from core import clock
from core.web.pages import page_view
from discord_bot import answering
from discord_bot.interactions import EPHEMERAL, Callback, Interaction, Kind
from discord_bot.linking import CODE_MINUTES, link_code
from notifications.discord import api

# Of Discord's 3 seconds, which include the way there and back.
PATIENCE_SECONDS = 1.8
STALE_SECONDS = 300
EDIT_TRIES = 4
_threads = ThreadPoolExecutor(settings.DISCORD_THREADS, "discord")
_edits = ThreadPoolExecutor(2, "discord edits")


@csrf_exempt
@require_POST
def interactions(request: HttpRequest) -> HttpResponse:
    """The work runs in a thread of its own, so that waiting for the gate cannot use up Discord's time."""
    if not _is_signed(request):
        return JsonResponse({"code": "bad_signature", "detail": "The signature is wrong or stale."}, status=401)
    try:
        interaction = Interaction.model_validate_json(request.body)
    except ValidationError:
        return JsonResponse({"code": "invalid", "detail": "That is not an interaction."}, status=400)
    if interaction.type == Kind.PING:
        return JsonResponse({"type": Callback.PONG})
    work, completing = _threads.submit(_answer, interaction), interaction.type == Kind.COMPLETION
    hidden = 0 if answering.is_public(interaction) else EPHEMERAL
    try:
        document = work.result(PATIENCE_SECONDS)
    except TimeoutError:
        if completing:  # These cannot be deferred.
            work.cancel()
            return JsonResponse({"type": Callback.CHOICES, "data": {"choices": []}})
        work.add_done_callback(lambda done: _edits.submit(_send_late, interaction, done))
        return JsonResponse({"type": Callback.DEFERRED, "data": {"flags": hidden}})
    if completing:
        return JsonResponse({"type": Callback.CHOICES, "data": document})
    return JsonResponse({"type": Callback.MESSAGE, "data": document | {"flags": document["flags"] | hidden}})


@page_view
@login_required
@never_cache
def link_page(request: HttpRequest) -> HttpResponse:
    require_not_guest(player := signed_in(request))
    return render(request, "discord_bot/link.html", {"code": link_code(player), "minutes": CODE_MINUTES})


def _is_signed(request: HttpRequest) -> bool:
    timestamp = request.headers.get("X-Signature-Timestamp", "")
    try:
        signature = bytes.fromhex(request.headers.get("X-Signature-Ed25519", ""))
        VerifyKey(bytes.fromhex(settings.DISCORD_PUBLIC_KEY)).verify(timestamp.encode() + request.body, signature)
        return abs(clock.now().timestamp() - int(timestamp)) <= STALE_SECONDS
    except (BadSignatureError, ValueError):
        return False


def _answer(interaction: Interaction) -> dict[str, Any]:
    try:
        return answering.answer(interaction)
    finally:
        connections.close_all()


def _send_late(interaction: Interaction, work: "Future[dict[str, Any]]") -> None:
    """Discord does not know the message until it has read the deferral, which this may overtake."""
    path = f"/webhooks/{settings.DISCORD_CLIENT_ID}/{interaction.token}/messages/@original"
    for attempt in range(EDIT_TRIES):
        if (answer := api.call("PATCH", path, work.result())).ok:
            return
        time.sleep(min(max(answer.wait.total_seconds(), 2**attempt / 2), 10))
