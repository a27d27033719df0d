"""Works out what each tab lacks. Whatever is public is made once for each change and language."""

import gzip
import json
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation

from briefing.live.calls import Call, read_calls
from briefing.live.galaxy import SharedGalaxy, planets_reached
from briefing.live.news import MOST_EVENTS, Item, News, newest_event_id, read_items
from briefing.live.readers import Reader, page_state, read_readers
from briefing.live.tabs import Frame, Stale, Tab
from briefing.map.side import FEED_LENGTH, SIDE_PANELS, feed_item, side_context
from core.actions.current_season import current_season
from core.models import Audience, Event, Season

OWN_TOPICS = frozenset({"me", "my_battle"})


class SharedMap:
    """The galaxy and the panels beside it, as they were after the event `since`."""

    def __init__(self, season: Season, since: int) -> None:
        self.since, self.galaxy = since, SharedGalaxy(season)
        self._panels: dict[str, dict[str, str]] = {}

    def catch_up(self, season: Season, latest: int) -> None:
        """Only public events count, so that the moment of a change gives away no private action."""
        items = [item for item in read_items(self.since, latest) if item.audience == Audience.PUBLIC]
        topics, reach = News(items).public.topics, planets_reached(season, items)
        self.since = latest
        if reach is None:
            self.galaxy.read_all(season)
        elif reach:
            self.galaxy.read_planets(season, reach)
        if topics & {"news", "room"}:
            self._panels = {}

    def panels(self, season: Season, language: str) -> dict[str, str]:
        if language not in self._panels:
            context = side_context(season)
            self._panels[language] = {id_: _render(name, language, context) for id_, name in SIDE_PANELS.items()}
        return self._panels[language]


class Updater:
    """Keeps what one process's tabs share from one round to the next."""

    def __init__(self) -> None:
        self.shared_map: SharedMap | None = None

    def frames(self, tabs: Sequence[Tab]) -> dict[Tab, list[Frame]]:
        """What to send now. It marks the tabs that must fetch their page."""
        latest = newest_event_id()
        behind = [tab for tab in tabs if tab.since < latest or tab.reader is None]
        if not behind:
            return {}
        season = current_season()
        if season is None or (self.shared_map and self._is_useless(self.shared_map, season, latest)):
            self.shared_map = None
        if season and any("map" in tab.topics for tab in behind):
            self.shared_map = self.shared_map or SharedMap(season, latest)
            self.shared_map.catch_up(season, latest)
        this_round = _Round(season, latest, behind, self.shared_map)
        return {tab: frames for tab in behind if (frames := this_round.frames_for(tab))}

    @staticmethod
    def _is_useless(shared_map: SharedMap, season: Season, latest: int) -> bool:
        return shared_map.galaxy.season_id != season.pk or not 0 <= latest - shared_map.since <= MOST_EVENTS


class _Round:
    """One look at the database, for all tabs that are behind."""

    def __init__(self, season: Season | None, latest: int, tabs: Collection[Tab], shared_map: SharedMap | None) -> None:
        self.season, self.latest, self.shared_map = season, latest, shared_map
        self.oldest = min((tab.since for tab in tabs if latest - tab.since <= MOST_EVENTS), default=latest)
        # Read after `latest`, so that nobody hears of a clan's news once they have left it.
        self.readers = read_readers(season, {tab.player_id for tab in tabs if tab.player_id})
        self._news, self._hud, self._line = cache(self._read_news), cache(self._render_hud), cache(self._render_line)
        self._map_frame = cache(self._pack_map)
        self._season_shows = season and (
            season.name,
            season.status,
            season.turn,
            season.next_turn_at,
            season.ruleset_id,
        )

    def frames_for(self, tab: Tab) -> list[Frame]:
        reader, since = self.readers.get(tab.player_id or 0, Reader()), tab.since
        before, tab.reader, tab.since = tab.reader, reader, self.latest
        state = page_state(self.season, reader)
        if since < self.oldest:
            tab.stale, since = Stale.EVERYTHING, self.latest
        if tab.state and tab.state != state:
            tab.stale, tab.state = Stale.EVERYTHING, state
            tab.personal |= before is not None and before.clan_id != reader.clan_id
        news = self._news(since)
        _mark_stale(tab, news, before or reader, reader)
        own: dict[str, Any] = {}
        readouts = bool(reader.player_id), reader.credits, reader.ships, reader.unread
        if "hud" in tab.topics and tab.hud_shows != (self._season_shows, readouts):
            tab.hud_shows, hud = (self._season_shows, readouts), self._hud(tab.language, *readouts)
            if _changed(tab, {"hud": hud}):
                own["regions"] = {"hud": hud}
        if "my_battle" in tab.topics and (call := self._calls.get(reader.player_id)) and call.event_id > since:
            own["call"] = _render("battles/panels/call.html", tab.language, call._asdict())
        shared = None
        if "map" in tab.topics:
            shared = self._shared_frame(tab, since)
            if private := news.private_feed(reader.player_id, reader.clan_id):
                own["feed"] = self._lines(private, tab.language)
        return [frame for frame in (shared, own and json.dumps(own)) if frame]

    def _shared_frame(self, tab: Tab, since: int) -> bytes | None:
        if not (self.season and self.shared_map):
            return None
        galaxy = self.shared_map.galaxy
        had, tab.galaxy_version = tab.galaxy_version, galaxy.version
        patch = had == galaxy.previous_version and galaxy.changes is not None
        part = None if had == tab.galaxy_version else "changes" if patch else "galaxy"
        panels = _changed(tab, self.shared_map.panels(self.season, tab.language))
        return self._map_frame(tab.language, part, panels, since)

    def _pack_map(self, language: str, part: str | None, panels: tuple[str, ...], since: int) -> bytes | None:
        assert self.season and self.shared_map
        galaxy, html = self.shared_map.galaxy, self.shared_map.panels(self.season, language)
        message: dict[str, Any] = {
            "regions": {id_: html[id_] for id_ in panels},
            "feed": self._lines(self._news(since).public.feed, language),
        }
        if part:
            message[part] = galaxy.changes if part == "changes" else galaxy.document
        message = {name: value for name, value in message.items() if value}
        return gzip.compress(json.dumps(message, separators=(",", ":")).encode(), 3) if message else None

    @cached_property
    def _items(self) -> list[Item]:
        return read_items(self.oldest, self.latest)

    @cached_property
    def _calls(self) -> dict[int | None, Call]:
        return read_calls(self._items)

    def _read_news(self, since: int) -> News:
        return News(item for item in self._items if item.id > since)

    @cached_property
    def _feed_events(self) -> dict[int, Event]:
        return Event.objects.filter(season=self.season).in_bulk([item.id for item in self._items if item.in_feed])

    def _lines(self, event_ids: list[int], language: str) -> list[str]:
        return [self._line(pk, language) for pk in event_ids[-FEED_LENGTH:] if pk in self._feed_events]

    def _render_line(self, event_id: int, language: str) -> str:
        with translation.override(language):
            return render_to_string("briefing/map/feed_line.html", {"item": feed_item(self._feed_events[event_id])})

    def _render_hud(self, language: str, signed_in: bool, credits: int, ships: int, unread: int) -> str:
        wallet = {"credits": credits, "ships": ships} if signed_in and self.season else None
        user = {"is_authenticated": signed_in}
        context = {"season": self.season, "user": user, "wallet": wallet, "unread_count": unread}
        return _render("components/hud.html", language, context)


def _mark_stale(tab: Tab, news: News, before: Reader, reader: Reader) -> None:
    ids = reader.player_id, reader.clan_id
    personal = (
        news.touches(tab.topics & OWN_TOPICS, *ids)
        or ("me" in tab.topics and before.ships != reader.ships)
        or ("my_credits" in tab.topics and before.credits != reader.credits)
    )
    if personal or news.touches(tab.topics, *ids):
        tab.stale, tab.personal = max(tab.stale, Stale.REGIONS), tab.personal or personal


def _changed(tab: Tab, regions: dict[str, str]) -> tuple[str, ...]:
    """The ids of those regions that the tab does not have yet. It is then taken to have them."""
    ids = tuple(id_ for id_, html in regions.items() if tab.regions.get(id_) != html)
    tab.regions |= regions
    return ids


def _render(template: str, language: str, context: dict[str, Any]) -> str:
    with translation.override(language):
        return render_to_string(template, context)
