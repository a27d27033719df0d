"""A request that comes twice is carried out once."""

import hashlib
from collections.abc import Callable
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.http import HttpResponse
from django.utils.translation import gettext as _

from core import clock
from core.actions.refusals import Malformed, Refusal
from core.models import IdempotencyRecord

KEPT_FOR = timedelta(days=2)
LONGEST_KEY = 255
STORED_HEADERS = ("Content-Type", "Location")


class KeyReused(Refusal):
    status = 422


class _Repeat(Exception):
    pass


def fingerprint(*parts: str | bytes) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(part if isinstance(part, bytes) else part.encode(errors="replace")).digest())
    return digest.hexdigest()


def answer_once(*, player_id: int, key: str, request_print: str, answer: Callable[[], HttpResponse]) -> HttpResponse:
    """Call `answer`, and store a successful response in the same transaction as the change that it reports.

    The key is claimed first, so a repeat that arrives meanwhile waits on the unique index and gets the first answer.
    """
    if not 0 < len(key) <= LONGEST_KEY or not (key.isascii() and key.isprintable()):
        raise Malformed("invalid_key", _("An idempotency key has 1 to %(most)s ASCII characters."), most=LONGEST_KEY)
    try:
        with transaction.atomic():
            record = _claim(player_id, key, request_print)
            response = answer()
            if response.status_code >= 400:
                transaction.set_rollback(True)
            else:
                _store(record, response)
            return response
    except _Repeat:
        return _first_answer(IdempotencyRecord.objects.get(player_id=player_id, key=key), request_print)


def forget_old_keys() -> None:
    IdempotencyRecord.objects.filter(created_at__lt=clock.now() - KEPT_FOR).delete()


def _claim(player_id: int, key: str, request_print: str) -> IdempotencyRecord:
    try:
        return IdempotencyRecord.objects.create(player_id=player_id, key=key, fingerprint=request_print)
    except IntegrityError:
        raise _Repeat from None


def _store(record: IdempotencyRecord, response: HttpResponse) -> None:
    record.status = response.status_code
    record.headers = {name: response[name] for name in STORED_HEADERS if name in response}
    record.body = response.content
    record.save(update_fields=["status", "headers", "body"])


def _first_answer(record: IdempotencyRecord, request_print: str) -> HttpResponse:
    if record.fingerprint != request_print:
        raise KeyReused("idempotency_key_reused", _("This idempotency key was used for another request."))
    headers = {**record.headers, "Idempotent-Replayed": "true"}
    return HttpResponse(bytes(record.body), status=record.status, headers=headers)
