"""Opens pages in Chromium and lists what is wrong with them."""

import os
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings

from tests.support.site import session_key

DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}
CSRF_SECRET = "a" * 32
AXE = files("axe_playwright_python").joinpath("axe.min.js").read_text(encoding="utf-8")

GRAVE_VIOLATIONS = """async () => {
  const isGrave = ({ impact }) => ["serious", "critical"].includes(impact);
  const mild = axe._audit.rules.filter((rule) => rule.impact && !isGrave(rule));
  const rules = Object.fromEntries(mild.map(({ id }) => [id, { enabled: false }]));
  rules["target-size"] = { enabled: true };
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, rules });
  const places = (nodes) => nodes.slice(0, 3).map(({ target }) => target).join("; ");
  return violations.filter(isGrave).map(({ id, nodes }) => `${id} at ${places(nodes)}`);
}"""
# The page itself, or the frame that stands in for it round the map and the board.
SIDEWAYS_PIXELS = """() => Math.max(...[document.documentElement, document.querySelector("main")].map(
  (box) => box.scrollWidth - box.clientWidth
))"""
TWO_FRAMES = (
    "document.fonts.ready.then(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))))"
)
SEND_FORM = """([action, values]) => {
  const form = Object.assign(document.createElement("form"), { action, method: "post" });
  const field = ([name, value]) => Object.assign(document.createElement("input"), { name, value });
  form.append(...Object.entries(values).map(field));
  document.body.appendChild(form).submit();
}"""
OWN_SOURCES = {"'self'", "'none'"}


class Inspector:
    """With SCREENSHOTS=FOLDER in the environment it also saves each page there, at both widths."""

    def __init__(self, page, console, stage):
        self.page, self.console, self.stage = page, console, stage
        self._sessions, self._requested = {}, []
        page.on("request", lambda request: self._requested.append(request.url))
        page.on("websocket", lambda socket: self._requested.append(socket.url))
        page.on("console", lambda note: note.type == "warning" and console.errors.append(note.text))

    def tour(self, visits, *, axe_at):
        return [f"{visit.name}: {fault}" for visit in visits for fault in self.faults(visit, axe_at)]

    def faults(self, visit, axe_at):
        response = self.open(visit)
        if response.status != visit.status:
            yield f"answers {response.status}"
        yield from loose_policy(response.headers.get("content-security-policy", ""))
        first = self.page.viewport_size
        for size in (first, PHONE if first == DESKTOP else DESKTOP):
            self.page.set_viewport_size(size)
            self.page.evaluate(TWO_FRAMES)
            self._photograph(visit, size)
            if pixels := self.page.evaluate(SIDEWAYS_PIXELS):
                yield f"scrolls sideways by {pixels} px at {size['width']} px"
            if size == axe_at:
                self.page.evaluate(AXE)
                yield from self.page.evaluate(GRAVE_VIOLATIONS)
        yield from self._markup()
        yield from self._noise(visit)

    def open(self, visit):
        if visit.who and visit.who.pk not in self._sessions:
            self._sessions[visit.who.pk] = session_key(visit.who)
        cookies = {
            settings.SESSION_COOKIE_NAME: self._sessions[visit.who.pk] if visit.who else "",
            settings.CSRF_COOKIE_NAME: CSRF_SECRET,
        }
        self.page.context.add_cookies(
            [{"name": name, "value": value, "url": settings.SITE_URL} for name, value in cookies.items()]
        )
        with self.page.expect_navigation() as navigation:
            if visit.form is None:
                self.page.goto(visit.address)
            else:
                self.page.evaluate(SEND_FORM, [visit.address, {"csrfmiddlewaretoken": CSRF_SECRET} | visit.form])
        self.page.wait_for_selector(visit.ready, state="attached")
        return navigation.value

    def _markup(self):
        if self.page.evaluate("Boolean(document.querySelector('xss, [xss]'))"):
            yield "takes a name for markup"
        if self.page.evaluate("/&amp;(lt|quot|#x27);/.test(document.documentElement.outerHTML)"):
            yield "escapes a name twice"

    def _noise(self, visit):
        own_host = urlsplit(settings.SITE_URL).netloc
        yield from (f"loads {url}" for url in self._requested if urlsplit(url).netloc not in (own_host, ""))
        own_status = f"status of {visit.status} "
        yield from (error for error in self.console.errors if not (own_status in error and visit.address in error))
        self._requested.clear()
        self.console.errors.clear()

    def _photograph(self, visit, size):
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{self.stage}-{visit.name}-{size['width']}.png"), full_page=True)


def loose_policy(header):
    policy = {name: set(sources) for name, *sources in map(str.split, filter(None, header.split(";")))}
    if not {"default-src", "base-uri", "frame-ancestors", "form-action"} <= policy.keys():
        yield f"has an incomplete Content-Security-Policy: {header}"
    allowed = {"img-src": {"data:", "blob:"}, "form-action": {"https://discord.com"}}
    for name, sources in policy.items():
        if loose := sources - OWN_SOURCES - allowed.get(name, set()):
            yield f"allows {' '.join(sorted(loose))} in {name}"
