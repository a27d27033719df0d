"""What cannot be undone asks first. A script asks in a dialog; without one, the server asks on a page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.html import format_html
from django.utils.safestring import SafeString

QUESTION_FIELD = "action_question"
AGREED_FIELD = "action_agreed"
KNOWN_FIELD = "action_known"


class Unasked(Exception):
    """Raised by `ask_first`, so that nothing of the action is kept."""

    def __init__(self, warnings: dict[str, str]) -> None:
        self.warnings = warnings


def ask_first(request: HttpRequest, **warnings: str) -> None:
    """In a `form_action`: ask about what follows from the player's choices, which the form could not know.

    Empty warnings do not apply. A form that already shows one names it in a hidden `action_known`.
    """
    applying = {name: sentence for name, sentence in warnings.items() if sentence}
    if applying.keys() - set(request.POST.getlist(KNOWN_FIELD)):
        raise Unasked(applying)


def question_field(question: str, name: object = "", value: object = "") -> SafeString:
    """The question of the button with that name and value, or without a name, of the whole form."""
    return format_html('<input type="hidden" name="{}" value="{}">', _field_name(name, value), question)


def question_page(request: HttpRequest, *, back: str) -> HttpResponse | None:
    """The page that asks, if the posted form has a question that is still open."""
    fields = [QUESTION_FIELD, *(_field_name(name, value) for name, value in _sent(request))]
    question = next(filter(None, map(request.POST.get, fields)), None)
    if not question or AGREED_FIELD in request.POST:
        return None
    return _ask(request, question, back, [(AGREED_FIELD, "yes")])


def warning_page(request: HttpRequest, unasked: Unasked, *, back: str) -> HttpResponse:
    return _ask(request, " ".join(unasked.warnings.values()), back, [(KNOWN_FIELD, name) for name in unasked.warnings])


def _sent(request: HttpRequest) -> list[tuple[str, str]]:
    return [(name, value) for name, values in request.POST.lists() for value in values]


def _ask(request: HttpRequest, question: str, back: str, answer: list[tuple[str, str]]) -> HttpResponse:
    sent = _sent(request)
    context = {
        "question": question,
        "back": back,
        "refresh_url": back,
        "kept": [*answer, *((name, value) for name, value in sent if "password" not in name)],
        # A page must not hold a password, and cannot hold a file.
        "passwords": [name for name, value in sent if "password" in name and value],
        "files": list(request.FILES),
    }
    response = render(request, "question.html", context)
    add_never_cache_headers(response)
    return response


def _field_name(name: object, value: object) -> str:
    return f"{QUESTION_FIELD}:{name}={value}" if name else QUESTION_FIELD
