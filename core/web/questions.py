"""What cannot be undone asks first. A script asks in a dialog; without one, the server asks on a page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.html import format_html
from django.utils.safestring import SafeString

QUESTION_FIELD = "action_question"
AGREED_FIELD = "action_agreed"


def question_field(question: str, name: object = "", value: object = "") -> SafeString:
    """The question of the button with that name and value, or without a name, of the whole form."""
    return format_html('<input type="hidden" name="{}" value="{}">', _field_name(name, value), question)


def question_page(request: HttpRequest, *, back: str) -> HttpResponse | None:
    """The page that asks, if the posted form has a question that is still open."""
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    fields = [QUESTION_FIELD, *(_field_name(name, value) for name, value in sent)]
    question = next(filter(None, map(request.POST.get, fields)), None)
    if not question or AGREED_FIELD in request.POST:
        return None
    context = {
        "question": question,
        "back": back,
        "refresh_url": back,
        "kept": [(AGREED_FIELD, "yes"), *((name, value) for name, value in sent if "password" not in name)],
        # A page must not hold a password, and cannot hold a file.
        "passwords": [name for name, value in sent if "password" in name and value],
        "files": list(request.FILES),
    }
    response = render(request, "question.html", context)
    add_never_cache_headers(response)
    return response


def _field_name(name: object, value: object) -> str:
    return f"{QUESTION_FIELD}:{name}={value}" if name else QUESTION_FIELD
