"""The galaxy that open maps share, and what last changed in it."""

from collections.abc import Collection
from itertools import count

from briefing.map.selectors.galaxy import Document, describe_planets, galaxy_document
from core.models import Season

_versions = count(1)


class SharedGalaxy:
    """A map at `previous_version` needs only `changes`; any other needs the whole `document`."""

    def __init__(self, season: Season) -> None:
        self.season_id, self.version, self.previous_version = season.pk, next(_versions), 0
        self.document = galaxy_document(season)
        self.changes: Document | None = None

    def read_planets(self, season: Season, planet_ids: Collection[int]) -> None:
        """After trades that changed no control, which need no look at the rest."""
        fresh = {planet["id"]: planet for planet in describe_planets(season, planet_ids)}
        named = {share["clan"] for planet in fresh.values() for share in planet["leaders"]}
        if named <= {clan["id"] for clan in self.document["clans"]}:
            self._replace(self.document | {"planets": [fresh.get(it["id"], it) for it in self.document["planets"]]})
        else:
            self.read_all(season)

    def read_all(self, season: Season) -> None:
        self._replace(galaxy_document(season))

    def _replace(self, document: Document) -> None:
        before, self.document = self.document, document
        if document == before:
            return
        self.previous_version, self.version = self.version, next(_versions)
        known = {planet["id"]: planet for planet in before["planets"]}
        if known.keys() != {planet["id"] for planet in document["planets"]}:
            self.changes = None
            return
        self.changes = {name: part for name, part in document.items() if part != before[name]}
        self.changes["planets"] = [planet for planet in document["planets"] if planet != known[planet["id"]]]
