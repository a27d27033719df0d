"""Rate limits, whose counts every process shares.

They are kept in the cache. Inside the gate they are kept in the database instead, since a slow Redis must not hold up
every action; so use a limit either always inside it or never. A refused action takes its count back with it.
"""

import hashlib
import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.actions.gate import current_action
from core.actions.refusals import Throttled
from core.models import LimitCount


@dataclass(frozen=True)
class Limit:
    """At most `most` uses in each window of `seconds`, for each subject: an address, a player, a name."""

    name: str
    most: int
    seconds: int

    def use(self, subject: object) -> None:
        """Count one use, and refuse it if it is one too many."""
        if settings.RATE_LIMITS_ON:
            count = self._count_in_the_database if current_action() else self._count_in_the_cache
            self._refuse_beyond(count(*self._place(subject)))

    def check(self, subject: object) -> None:
        """Refuse if no use is left, without counting one. For limits that count only failures."""
        if settings.RATE_LIMITS_ON:
            key, window = self._place(subject)
            used = _stored_count(key, window) if current_action() else cache.get(f"{key}:{window}")
            self._refuse_beyond((used or 0) + 1)

    def _count_in_the_cache(self, key: str, window: int) -> int:
        try:
            return 1 if cache.add(f"{key}:{window}", 1, self.seconds) else cache.incr(f"{key}:{window}") or 0
        except ValueError:  # The window expired between the two calls.
            return 1

    def _count_in_the_database(self, key: str, window: int) -> int:
        count = LimitCount(key=key, window=window, used=_stored_count(key, window) + 1)
        renewed = ["window", "used"]
        LimitCount.objects.bulk_create([count], update_conflicts=True, unique_fields=["key"], update_fields=renewed)
        return count.used

    def _refuse_beyond(self, used: int) -> None:
        if used > self.most:
            wait = self.seconds - int(time.time()) % self.seconds
            raise Throttled("rate_limited", _("Too many tries. Try again in %(seconds)s s."), retry_after=wait)

    def _place(self, subject: object) -> tuple[str, int]:
        name = hashlib.blake2b(str(subject).encode(errors="replace"), digest_size=12).hexdigest()
        return f"limit:{self.name}:{name}", int(time.time()) // self.seconds


def _stored_count(key: str, window: int) -> int:
    return LimitCount.objects.filter(key=key, window=window).values_list("used", flat=True).first() or 0


READS = Limit("reads", most=1200, seconds=60)
WRITES = Limit("writes", most=300, seconds=60)


def client_address(request: HttpRequest) -> str:
    return address_behind_proxies(request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For", ""))


def address_behind_proxies(peer: str, forwarded_for: str) -> str:
    """The peer's address, or with trusted proxies the one that the outermost of them saw."""
    forwarded = [part.strip() for part in forwarded_for.split(",") if part.strip()]
    if settings.NUM_PROXIES and forwarded:
        return forwarded[-min(settings.NUM_PROXIES, len(forwarded))]
    return peer


def limit_request(request: HttpRequest) -> None:
    subject = f"player {request.user.pk}" if request.user.is_authenticated else client_address(request)
    (READS if request.method in ("GET", "HEAD", "OPTIONS") else WRITES).use(subject)
