"""The galaxy that open maps share, and what last changed in it."""

from collections.abc import Collection, Iterable
from itertools import count

from battles import events as battles
from briefing.live.news import Item
from briefing.map.selectors.galaxy import Document, describe_holders, describe_planets, galaxy_document
from campaign import events as campaign
from campaign.selectors.links import link_strengths, with_neighbours
from core.models import Season

_versions = count(1)
_OF_ONE_PLANET = {
    kind.key
    for kind in (
        *battles.BATTLE_STARTS,
        *battles.BATTLE_RESULTS,
        battles.CHICKENS_CLEARED,
        *(campaign.PLANET_CLAIMED, campaign.PLANET_TAKEN, campaign.PLANET_LOST, campaign.OWNER_CHANGED),
        *(campaign.SHIPS_SENT, campaign.FLEET_DESTROYED, campaign.PLANET_BOMBED),
        *(campaign.STRUCTURE_BUILT, campaign.STRUCTURE_UPGRADED, campaign.STRUCTURE_REPAIRED, campaign.SITE_CLEARED),
        *(campaign.STRUCTURE_DESTROYED, campaign.STRUCTURE_CAPTURED),
    )
}


def planets_reached(season: Season, public: Iterable[Item]) -> set[int] | None:
    """Where these events may have changed the map. None is anywhere."""
    traded, casting = set(), set()
    for item in public:
        planets = {object_id for kind, object_id in item.tags if kind == "planet"}
        if item.book:
            traded.add(item.book)
        elif item.kind in _OF_ONE_PLANET and planets:
            casting |= planets
        elif item.kind != battles.ROOM_CHANGED.key:
            return None
    return traded | with_neighbours(season, casting)


class SharedGalaxy:
    """A map at `previous_version` needs only `changes`; any other needs the whole `document`."""

    def __init__(self, season: Season) -> None:
        self.season_id, self.version, self.previous_version = season.pk, next(_versions), 0
        self.document = galaxy_document(season)
        self.changes: Document | None = None

    def read_planets(self, season: Season, planet_ids: Collection[int]) -> None:
        """After news that reaches no further than these planets and their links."""
        fresh = {planet["id"]: planet for planet in describe_planets(season, planet_ids)}
        planets = [fresh.get(planet["id"], planet) for planet in self.document["planets"]]
        strengths = {(a, b): strength for a, b, strength in link_strengths(season, planet_ids)}
        links = [
            link | {"strength": strengths[ends]} if (ends := (link["a"], link["b"])) in strengths else link
            for link in self.document["links"]
        ]
        self._replace(self.document | {"planets": planets, "links": links} | describe_holders(planets, self.document))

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
