"""The site's settings, and a first script on every page that notes errors. WebDriver cannot read WebKit's console."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from planetwars.settings import *  # noqa: F403
from planetwars.settings import MIDDLEWARE

Handler = Callable[[HttpRequest], HttpResponse]

LISTENER = """{
  const note = (what) => (localStorage.tourErrors = `${localStorage.tourErrors ?? ""}${location.pathname}: ${what}\\n`);
  addEventListener("error", ({ message, target }) => note(message ?? `cannot load ${target.src ?? target.href}`), true);
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(`breaks ${violatedDirective}`));
}"""


def note_errors(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/tour.js":
            return HttpResponse(LISTENER, content_type="text/javascript")
        response = respond(request)
        if response.get("Content-Type", "").startswith("text/html"):
            response.content = response.content.replace(b"<head>", b'<head><script src="/tour.js"></script>', 1)
        return response

    return middleware


MIDDLEWARE = [*MIDDLEWARE, f"{__name__}.note_errors"]
