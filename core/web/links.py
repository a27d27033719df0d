"""Links between pages. A reader who has opened a past season stays in it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.urls import reverse

# Other pages, such as the battle room and the account, only exist in the present.
PAGES_OF_A_SEASON = {
    *("galaxy", "planet", "battles", "battle", "diplomacy", "standings", "rules", "house-rules", "player"),
    *("map-picture", "rule-changes", "market", "market-planet", "market-orders", "market-trades"),
    *("clans", "clan", "clan-planets", "clan-research", "clan-deities", "clan-board", "clan-history", "clan-settings"),
}
# Active for a request, as its language is, since events and template tags write links without seeing the request.
past_season_id: ContextVar[int | None] = ContextVar("past_season_id", default=None)


@contextmanager
def links_to_season(season_id: int | None) -> Iterator[None]:
    token = past_season_id.set(season_id)
    try:
        yield
    finally:
        past_season_id.reset(token)


def page_url(name: str, *args: object, **query: object) -> str:
    """`reverse`, with a query. A value of None is left out."""
    if name in PAGES_OF_A_SEASON:
        query.setdefault("season", past_season_id.get())
    return reverse(name, args=args, query={key: str(value) for key, value in query.items() if value is not None})
