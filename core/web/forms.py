"""How a page's form reaches a service: once, and back to the same page with what was typed if it is refused."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.actions.idempotency import answer_once, fingerprint
from core.actions.refusals import Refusal, Throttled
from core.web.limits import limit_request
from core.web.links import links_to_season
from core.web.old_seasons import old_season
from core.web.pages import Page
from core.web.questions import Unasked, question_page, warning_page

P = ParamSpec("P")
F = TypeVar("F", bound=forms.BaseForm)

TOKEN_FIELD = "action_token"
PAGE_FIELD = "action_page"


class _Invalid(Exception):
    pass


def form_action(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse | None],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """Make a view the target of a signed-in player's form, which holds `{% action_fields %}`.

    Returning None goes back to the form's page. A refusal, or an invalid form, shows that page with the cause.
    """

    @wraps(view)
    def handle(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        def answer() -> HttpResponse:
            return view(request, *args, **kwargs) or HttpResponseRedirect(page_address(request))

        if not request.user.is_authenticated:
            return redirect_to_login(page_address(request))
        try:
            limit_request(request)
            return question_page(request, back=page_address(request)) or _once(request, answer)
        except Unasked as unasked:
            return warning_page(request, unasked, back=page_address(request))
        except _Invalid:
            return _page_again(request, status=400)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            response = _page_again(request, status=refusal.status)
            if isinstance(refusal, Throttled):
                response["Retry-After"] = refusal.retry_after
            return response

    setattr(handle, "takes_a_form", True)  # noqa: B010
    return require_POST(handle)


def valid_form(request: HttpRequest, form_class: type[F], **kwargs: Any) -> F:
    """In a `form_action`: the posted form, or else its page again with the errors."""
    form = form_class(request.POST, request.FILES, **kwargs)
    setattr(request, "posted_form", form)  # noqa: B010
    if not form.is_valid():
        for name, errors in form.errors.items():
            label = f"{form[name].label}: " if name in form.fields else ""
            messages.error(request, label + " ".join(map(str, errors)))
        raise _Invalid
    return form


def page_form(request: HttpRequest, form_class: type[F], **kwargs: Any) -> F:
    """On a page: a fresh form, or the one of this class and prefix that was just refused."""
    posted = getattr(request, "posted_form", None)
    if type(posted) is form_class and posted.prefix == kwargs.get("prefix", form_class.prefix):
        return posted
    return form_class(**kwargs)


def _once(request: HttpRequest, answer: Callable[[], HttpResponse]) -> HttpResponse:
    token = request.POST.get(TOKEN_FIELD)
    if not token:
        return answer()
    # Passwords stay out of the stored digest. Other values go in, so that a form sent again with changes is new.
    values = [(name, value) for name, value in request.POST.lists() if "password" not in name and "csrf" not in name]
    key = fingerprint(token, request.path, repr(values))
    return answer_once(player_id=request.user.pk or 0, key=key, request_print=key, answer=answer)


def page_address(request: HttpRequest) -> str:
    """The page that held the posted form."""
    return local_address(request.POST.get(PAGE_FIELD, ""))


def local_address(address: str) -> str:
    """The address if it is on this site, and else the home page."""
    local = address.startswith("/") and address.isprintable() and url_has_allowed_host_and_scheme(address, None)
    return address if local else "/"


def _page_again(request: HttpRequest, *, status: int) -> HttpResponse:
    """The form's page with the status of the refusal. If there is no such page, the home page shows the cause."""
    for upload in request.FILES.values():
        messages.warning(request, _("The file “%(name)s” was not kept. Choose it again.") % {"name": upload})
    try:
        page = Page.at(page_address(request))
        if page.route is None or hasattr(page.route.func, "takes_a_form"):
            raise Http404
        if (render_page := getattr(page.route.func, "render_page", None)) is None:
            return render(request, "refused.html", status=status)
        setattr(request, "page_of_refused_form", page)  # noqa: B010
        season = old_season(request)
        with links_to_season(season.pk if season else None):
            response = render_page(request, **page.route.kwargs)
    except Http404:
        return HttpResponseRedirect("/")
    if response.status_code == 200:
        response.status_code = status
    return response
