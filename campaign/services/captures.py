"""Structures that work for a captor rather than for their planet's owner."""

from django.db.models import QuerySet

from campaign import events
from campaign.models import Structure
from clans.models import Player
from core.events import record
from core.models import Season


def capture_structure(
    season: Season, structure: Structure, captor: Player, *, health_percent: int, upgrades_allowed: bool
) -> None:
    """Hand a structure to whoever kept it in battle. Retaken by the planet's own clan, it is the owner's again."""
    name = structure.type_in(season.rules).name_at(structure.level)
    former_holder = ("player", structure.holder_id)
    record(events.STRUCTURE_CAPTURED, about=[former_holder], player=captor, structure=name, planet=structure.planet)
    at_home = captor.clan_id in (structure.planet.clan_id, None)
    structure.captor = None if at_home else captor
    structure.captor_clan_id = None if at_home else captor.clan_id
    structure.captured_until_turn = None if at_home else season.turn + season.rules.building.capture_turns
    structure.upgrades_allowed = at_home or upgrades_allowed
    structure.health_percent = max(1, health_percent)
    structure.save()


def release_captures(structures: QuerySet[Structure]) -> None:
    captured = structures.filter(captor__isnull=False)
    captured.update(captor=None, captor_clan=None, captured_until_turn=None, upgrades_allowed=True)


def release_lapsed_captures(season: Season) -> None:
    lapsed = Structure.objects.filter(season=season, captured_until_turn__lte=season.turn, planet__battle_id=None)
    structures = list(lapsed.select_related("planet").order_by("pk"))
    for structure in structures:
        name = structure.type_in(season.rules).name_at(structure.level)
        holders = [("player", structure.captor_id), ("player", structure.planet.owner_id)]
        record(events.CAPTURE_LAPSED, about=holders, structure=name, planet=structure.planet)
    if structures:
        release_captures(Structure.objects.filter(pk__in=[structure.pk for structure in structures]))
