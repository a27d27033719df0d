"""Rate limits, counted in the cache so that every process shares them."""

import hashlib
import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.actions.refusals import Throttled


@dataclass(frozen=True)
class Limit:
    """At most `most` uses in each window of `seconds`, for each subject: an address, a player, a name."""

    name: str
    most: int
    seconds: int

    def use(self, subject: object) -> None:
        """Count one use, and refuse it if it is one too many."""
        if not settings.RATE_LIMITS_ON:
            return
        key = self._key(subject)
        try:
            used = 1 if cache.add(key, 1, self.seconds) else cache.incr(key)
        except ValueError:  # The window expired between the two calls.
            used = 1
        self._refuse_beyond(used or 0)

    def check(self, subject: object) -> None:
        """Refuse if no use is left, without counting one. For limits that count only failures."""
        if settings.RATE_LIMITS_ON:
            self._refuse_beyond((cache.get(self._key(subject)) or 0) + 1)

    def _refuse_beyond(self, used: int) -> None:
        if used > self.most:
            wait = self.seconds - int(time.time()) % self.seconds
            raise Throttled("rate_limited", _("Too many tries. Try again in %(seconds)s s."), retry_after=wait)

    def _key(self, subject: object) -> str:
        name = hashlib.blake2b(str(subject).encode(errors="replace"), digest_size=12).hexdigest()
        return f"limit:{self.name}:{name}:{int(time.time()) // self.seconds}"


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
