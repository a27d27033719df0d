"""A browser without scripts that keeps a page while the world moves on, and then sends its forms as they were drawn."""

import html
import re
from html.parser import HTMLParser

from tests.support.world import page_client


class Visitor:
    def __init__(self, player=None, language="en"):
        self.client = page_client(player)
        self.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language

    def open(self, address):
        page = OpenPage(self.client, self.client.get(address, follow=True))
        assert page.status == 200, address
        return page


class OpenPage:
    def __init__(self, client, response):
        self.client, self.status, self.html = client, response.status_code, response.text
        self.redirects = [address for address, _status in response.redirect_chain]

    @property
    def words(self):
        return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", self.html)).split())

    def element(self, id_):
        """The markup from that element's start to the end of the first element of its kind."""
        return re.search(rf'<(\w+)[^>]* id="{id_}".*?</\1>', self.html, re.DOTALL)[0]

    def submit(self, form, /, **values):
        """Send the form with this id or action, agreeing to the question that its button has."""
        reader = _FormReader(form)
        reader.feed(self.html)
        assert reader.action is not None, f"The page has no form {form}."
        sent = reader.values | {"action_agreed": "yes"} | values
        return OpenPage(self.client, self.client.post(reader.action, sent, follow=True))

    def confirm(self):
        """Answer the server's question."""
        return self.submit(re.search(r'<form class="panel form narrow" method="post" action="([^"]+)"', self.html)[1])


class _FormReader(HTMLParser):
    def __init__(self, wanted):
        super().__init__()
        self.wanted, self.action, self.values, self.inside, self.open_field = wanted, None, {}, False, None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form" and self.action is None and self.wanted in (attributes.get("id"), attributes.get("action")):
            self.inside, self.action = True, attributes["action"]
        if not self.inside:
            return
        name, kind = attributes.get("name"), attributes.get("type")
        if (
            tag == "input"
            and name
            and kind != "file"
            and (kind not in ("radio", "checkbox") or "checked" in attributes)
        ):
            self.values.setdefault(name, []).append(attributes.get("value", "on" if kind == "checkbox" else ""))
        elif tag in ("select", "textarea"):
            self.open_field = tag, name
        elif tag == "option" and ("selected" in attributes or self.open_field[1] not in self.values):
            self.values[self.open_field[1]] = attributes["value"]

    def handle_data(self, data):
        if self.inside and self.open_field and self.open_field[0] == "textarea":
            self.values[self.open_field[1]] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        self.inside = self.inside and tag != "form"
        if tag in ("select", "textarea"):
            self.open_field = None
