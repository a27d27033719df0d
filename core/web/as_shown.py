"""Forms whose meaning rests on more than they send, such as a warning or a treaty's state.

The page holds `{% shown fact %}`, and the form's target acts inside `with as_shown(request, read_fact)`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.actions.gate import lock_world
from core.actions.idempotency import fingerprint
from core.actions.refusals import Refusal

SHOWN_FIELD = "action_shown"


def shown_field(button: str = "") -> str:
    return f"{SHOWN_FIELD}:{button}" if button else SHOWN_FIELD


def digest(*facts: object) -> str:
    return fingerprint(*map(str, facts))[:16]


@contextmanager
def as_shown(request: HttpRequest, read_facts: Callable[[], tuple[object, ...]], button: str = "") -> Iterator[None]:
    """Take back what the block did if the facts were no longer those on the page.

    They are compared afterwards, so that a rule's own refusal comes first and an outsider learns nothing of them.
    """
    shown = request.POST.get(shown_field(button))
    if shown is None:
        yield
        return
    with transaction.atomic():
        lock_world()
        now = digest(*read_facts())
        yield
        if now != shown:
            message = _(
                "Things have changed since you saw this page, so nothing was done. Look again before you decide."
            )
            raise Refusal("page_changed", message)
