"""Form targets with slow work, such as hashing a password, that must not hold the database's write lock."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from core.actions.refusals import Refusal
from core.web.forms import form_action
from core.web.limits import Limit

T = TypeVar("T")
View = Callable[..., HttpResponse | None]

SLOW_FORMS = Limit("slow-forms", most=30, seconds=60)


def slow_form_action(slow_work: Callable[..., T]) -> Callable[[View], Callable[..., HttpResponse]]:
    """A `form_action` whose `prepare` runs before its transaction opens.

    The view's second argument is a function that returns the result or raises the refusal. Called after `valid_form`,
    a refusal keeps what was typed.
    """

    def decorate(view: View) -> Callable[..., HttpResponse]:
        act = form_action(view)

        @wraps(view)
        def handle(request: HttpRequest, **route: int) -> HttpResponse:
            outcome: T | Refusal
            try:
                SLOW_FORMS.use(request.user.pk)
                outcome = slow_work(request, **route)
            except Refusal as refusal:
                outcome = refusal

            def slow_result() -> T:
                if isinstance(outcome, Refusal):
                    raise outcome
                return outcome

            return act(request, slow_result, **route)

        return require_POST(login_required(handle))

    return decorate
