"""What happened on the board to a planet's structures and towers, carried into the campaign."""

from battles.engine import Outcome
from battles.models import Battle, Seat
from campaign.models import Structure
from campaign.services.captures import capture_structure
from campaign.services.structures import add_tower_experience, damage_structure, destroy_structure
from core.models import Season


def carry_over_board(
    season: Season, battle: Battle, outcome: Outcome, seats: list[Seat], structures: list[Structure]
) -> None:
    """Whoever wins. A captor who has since left their clan keeps nothing, and the structure is only damaged."""
    if not season.rules.structures.enabled:
        return
    on_site = {structure.site: structure for structure in structures}
    opening_health = {each["id"]: each["health"] for each in battle.setup_document["structures"]}
    captors = {
        commander: seat.player
        for seat in seats
        if not seat.forfeit
        for commander in battle.commanders_of(seat.player_id)
    }
    for result in outcome.structures:
        if (structure := on_site.get(result.id)) is None:
            continue
        percent = result.health * Structure.INTACT // result.full_health
        if result.destroyed:
            destroy_structure(season, structure)
        elif result.captured_by is not None and (captor := captors.get(result.captured_by)):
            capture_structure(season, structure, captor, health_percent=percent, upgrades_allowed=result.allow_upgrades)
        elif result.health != opening_health[result.id]:
            damage_structure(structure, percent)
    for tower in outcome.towers:
        if tower.experience_gained and tower.id in on_site:
            add_tower_experience(season, on_site[tower.id], tower.experience_gained)
