"""A home for a guest, and a first target for anybody."""

from campaign.models import Planet
from campaign.selectors.ships import ShipChecks
from campaign.selectors.technology import Technologies
from core.chance import derive_seed
from core.ruleset.structures import Kind
from seasons.ai.board import Board


def choose_home(board: Board) -> Planet | None:
    """A neutral planet if there is one, or else the loosest of an AI clan that has others. Never one of people."""

    def is_available(planet: Planet) -> bool:
        if planet.artefact or planet.chickens or planet.battle_id or not _takes_a_mine(board, planet):
            return False
        holder = planet.clan_id
        return holder is None or (board.clans[holder].is_ai and board.victory_progress.planets[holder] > 1)

    def drawbacks(planet: Planet) -> tuple[int, ...]:
        neighbours = board.neighbours[planet.pk]
        easy = sum(not (near.clan_id or near.chickens or near.artefact) for near in neighbours)
        return (
            planet.clan_id is not None,
            bool(board.fleets.get(planet.pk)),
            not easy,
            max(board.influence[planet.pk].values(), default=0),
            sum(near.clan_id is not None for near in neighbours),
            -easy,
            derive_seed(board.season.seed, "guest", planet.number),
        )

    return min(filter(is_available, board.planets.values()), key=drawbacks, default=None)


def rank_targets(board: Board, ship_checks: ShipChecks, clan_id: int) -> list[Planet]:
    """The planets at which the hangar's ships would get a battle, the most promising first."""
    technologies = Technologies(board.season, board.relations)

    def is_open(planet: Planet) -> bool:
        hostile = not board.relations.friendly(clan_id, planet.clan_id)
        return hostile and planet.pk in ship_checks.reach and ship_checks.ships >= max(1, board.defence[planet.pk])

    def drawbacks(planet: Planet) -> tuple[int, ...]:
        rivals = sum(ships for clan, ships in board.fleets.get(planet.pk, {}).items() if clan != clan_id)
        towers = sum(each.kind == Kind.TOWER and each.working for each in board.structures[planet.pk])
        return (
            planet.battle_id is not None,
            planet.pk in board.sheltered,
            planet.chickens,
            rivals,
            planet.artefact,
            planet.clan_id is not None,
            towers,
            len(technologies.unlocked_units(planet.clan_id)),
            board.points_to_take(planet, clan_id),
            planet.number,
        )

    return sorted(filter(is_open, board.planets.values()), key=drawbacks)


def _takes_a_mine(board: Board, planet: Planet) -> bool:
    structures = board.structures[planet.pk]
    if mines := [structure for structure in structures if structure.kind == Kind.MINE]:
        return mines[0].working
    return sum(structure.site is not None for structure in structures) < len(planet.map_document["sites"])
