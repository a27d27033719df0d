"""The one way in which a rule says no."""

from collections.abc import Callable

from django.utils.functional import Promise

from core.text.counts import grouped


class Refusal(Exception):
    """A stable code, and a sentence that tells the player what to do. `params` fill its `%(name)s` places."""

    status = 409

    def __init__(self, code: str, message: str | Promise, /, **params: object) -> None:
        super().__init__(code)
        self.code = code
        self.message = message
        self.params = params

    def __str__(self) -> str:
        return str(self.message) % grouped(self.params) if self.params else str(self.message)

    @property
    def detail(self) -> str:
        """For the API, whose numbers have no marks between their digits."""
        return str(self.message) % self.params if self.params else str(self.message)


class Malformed(Refusal):
    """The request makes no sense, whatever the state of the world."""

    status = 400


class Forbidden(Refusal):
    """Somebody else could do this, but not this player."""

    status = 403


class Missing(Refusal):
    status = 404


class Throttled(Refusal):
    status = 429

    def __init__(self, code: str, message: str | Promise, /, *, retry_after: int) -> None:
        super().__init__(code, message, seconds=retry_after)
        self.retry_after = retry_after


def refusal_of(check: Callable[..., object], /, *args: object, **kwargs: object) -> Refusal | None:
    """Why a read-only check says no, so that a page can show the action disabled with the rule's own words."""
    try:
        check(*args, **kwargs)
    except Refusal as refusal:
        return refusal
    return None
