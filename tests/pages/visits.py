"""Every page of the site, and who opens it."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse

from clans.models import Player
from core.web.questions import QUESTION_FIELD
from notifications.letters import unsubscribe_token
from tests.pages.scenes import MARKUP
from tests.support.world import PASSWORD


@dataclass(frozen=True)
class Visit:
    """With a `form`, the page is the answer to a POST. `ready` matches once its script has drawn it."""

    name: str
    address: str
    who: Player | None = None
    status: int = 200
    form: dict | None = None
    ready: str = "main"


def at(route, *rows, **query):
    return reverse(route, args=[row.pk for row in rows]) + (f"?{urlencode(query)}" if query else "")


def season_pages(s):
    """Those that change as a season goes on."""
    names = ("market", "market-orders", "market-trades", "attacks", "room", "battles", "matches", "clans", "diplomacy")
    tabs = ("clan", "clan-planets", "clan-research", "clan-deities", "clan-board", "clan-history", "clan-settings")
    return [
        *(_planet_pages(s) if s.home else [Visit("galaxy", at("galaxy"))]),
        *(Visit(name, at(name), s.ada) for name in (*names, "standings", "inbox", "briefing", "practice")),
        *(Visit(name, at(name, s.red), s.ada) for name in tabs),
        Visit("clan-of-others", at("clan", s.blue), s.merc),
        Visit("clan-new", at("clan-new"), s.merc),
        Visit("player", at("player", s.ada), s.ada),
        *(Visit(f"battle-{name}", at("battle", battle), s.ada) for name, battle in s.battles.items()),
    ]


def _planet_pages(s):
    drawn = "#map[data-complete]"
    return [
        Visit("galaxy", at("galaxy"), ready=drawn),
        Visit("galaxy-panel", at("galaxy", planet=s.contested.pk), s.ada, ready=drawn),
        Visit("galaxy-table", at("galaxy", view="table"), s.ada),
        Visit("galaxy-news", at("galaxy", view="news"), s.ada),
        Visit("planet", at("planet", s.home), s.ada),
        Visit("planet-of-others", at("planet", s.contested), s.ada),
        Visit("market-planet", at("market-planet", s.contested, side="buy", quantity=3, price=30), s.ada),
    ]


def standing_pages(s):
    """Those that are the same in every season."""
    newcomer = {"username": "newcomer", "password": PASSWORD}
    return [
        *(Visit(name, at(name)) for name in ("rules", "house-rules", "rule-changes", "signup", "login", "recovery")),
        *(Visit(name, at(name), s.ada) for name in ("account", "commander", "notification-settings")),
        Visit("match-queue", at("match-queue"), s.referee),
        Visit("match-ruling", at("match-ruling", s.battles["refereed"], winner="attacker"), s.referee),
        Visit("player-of-others", at("player", s.cy)),
        Visit("messages", at("messages"), s.ada),
        Visit("clan-thread", at("clan-thread", s.blue), s.ada),
        Visit("player-thread", at("player-thread", s.cy), s.ada),
        Visit("clan-locked", at("clan-board", s.red), s.cy, status=403),
        Visit("keep-account", at("keep-account"), s.guest),
        Visit("first-admin", at("first-admin", token="secret")),
        Visit("new-password", at("new-password", token=s.password_token)),
        Visit("confirm-email", at("confirm-email", token=s.email_token), s.ada),
        Visit("unsubscribe", at("unsubscribe", token=unsubscribe_token(s.ada))),
        Visit("discord-name", "/staged/discord-name/"),
        Visit("discord-link", "/staged/discord-link/", s.ada),
        Visit("pending", at("signup"), form=newcomer),
        Visit("login-refused", at("login"), status=400, form=newcomer | {"username": MARKUP}),
        Visit("new-token", at("issue-token"), s.ada, form={"name": MARKUP}),
        Visit("question", at("deposit"), s.ada, form={QUESTION_FIELD: MARKUP, "password": MARKUP}),
        Visit("refused", at("market", season=0), status=404),
        Visit("expired-form", at("login"), status=403, form={"csrfmiddlewaretoken": "old"}),
        Visit("404", "/nowhere/", status=404),
        Visit("413", "/staged/too-large/", status=413),
        *(Visit(str(status), f"/staged/fault/{status}/", status=status) for status in (400, 403, 500, 503)),
    ]
