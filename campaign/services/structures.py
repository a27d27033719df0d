"""Building, upgrading, repairing and losing structures."""

from django.utils.translation import gettext as _

from campaign import events, ledger
from campaign.models import Asset, Devotion, Planet, Reason, Structure
from campaign.selectors.building import BuildChecks, Quote
from campaign.services.shadow import recast_around
from clans.models import Player
from core.actions.current_season import require_season
from core.actions.gate import action
from core.actions.stale import require_as_shown, require_price
from core.events import EventKind, record
from core.fast_queries.rows import add_to_row, save_fields
from core.models import Season
from core.ruleset.structures import Kind


@action
def build_structure(
    *,
    player: Player,
    planet: Planet,
    type_key: str,
    site: int | None = None,
    from_treasury: bool | None = None,
    price: int | None = None,
) -> Structure:
    """Here and below, a `price` that is given must be the present one."""
    quote = BuildChecks(player, planet).check_build(type_key, site, from_treasury)
    _pay(quote, price, Reason.BUILDING, planet)
    structure = Structure.objects.create(
        season=planet.season,
        planet=planet,
        type=type_key,
        kind=planet.season.rules.structure_types[type_key].kind,
        site=quote.site,
        builder_clan_id=player.clan_id,
    )
    _announce(events.STRUCTURE_BUILT, player, structure)
    return structure


@action
def upgrade_structure(
    *,
    player: Player,
    structure: Structure,
    from_treasury: bool | None = None,
    price: int | None = None,
    level: int | None = None,
) -> Structure:
    """A `level` that is given must be the structure's present one."""
    quote = _build_checks(player, structure).check_upgrade(structure, from_treasury)
    _pay(quote, price, Reason.UPGRADE, structure.planet)
    message = _("The structure is at level %(now)s now, not %(shown)s, so nothing was paid.")
    require_as_shown(level, structure.level, "level_changed", message)
    structure.level += 1
    _finish_work(events.STRUCTURE_UPGRADED, player, structure)
    return structure


@action
def repair_structure(
    *, player: Player, structure: Structure, from_treasury: bool | None = None, price: int | None = None
) -> Structure:
    quote = _build_checks(player, structure).check_repair(structure, from_treasury)
    _pay(quote, price, Reason.REPAIR, structure.planet)
    structure.health_percent = Structure.INTACT
    _finish_work(events.STRUCTURE_REPAIRED, player, structure)
    return structure


@action
def clear_site(*, player: Player, structure: Structure) -> None:
    _build_checks(player, structure).check_clear(structure)
    _announce(events.SITE_CLEARED, player, structure)
    structure.delete()


def destroy_structure(season: Season, structure: Structure) -> None:
    """Leave a ruin one level lower; defences are simply gone."""
    if not season.rules.structures.enabled:
        return  # A battle from before they were switched off must not cut a link for good.
    name = structure.type_in(season.rules).name_at(structure.level)
    holders = [("player", structure.holder_id), ("clan", structure.holding_clan_id)]
    record(events.STRUCTURE_DESTROYED, about=holders, structure=name, planet=structure.planet)
    structure.health_percent = 0
    if structure.kind == Kind.DEFENCES:
        Structure.objects.filter(pk=structure.pk).delete()
        return
    structure.level = max(1, structure.level - 1)
    structure.save(update_fields=["health_percent", "level"])
    _follow_wormhole(structure)


def damage_structure(structure: Structure, health_percent: int) -> None:
    """Leave a structure that survived a battle with what remains of its health."""
    structure.health_percent = max(1, min(Structure.INTACT, health_percent))
    structure.save(update_fields=["health_percent"])


def add_tower_experience(season: Season, tower: Structure, experience: int) -> None:
    """A tower's experience also counts for its clan, with the tower's deity."""
    tower.experience += experience
    save_fields(tower, "experience")
    key = tower.type_in(season.rules).tower
    if key and tower.holding_clan_id:
        deity = season.rules.battle.towers[key].deity
        whose = {"season_id": season.pk, "clan_id": tower.holding_clan_id, "deity": deity}
        if not add_to_row(Devotion, whose, "experience", experience):
            Devotion.objects.create(**whose, experience=experience)


def _build_checks(player: Player, structure: Structure) -> BuildChecks:
    structure.planet.season = structure.season
    return BuildChecks(player, structure.planet)


def _pay(quote: Quote, shown: int | None, reason: Reason, planet: Planet) -> None:
    require_price(shown, quote.price)
    ledger.transfer(
        Asset.CREDITS, quote.price, source=quote.payer, target=ledger.GALAXY, reason=reason, planet_id=planet.pk
    )


def _finish_work(kind: EventKind, player: Player, structure: Structure) -> None:
    structure.save(update_fields=["level", "health_percent"])
    _announce(kind, player, structure)
    _follow_wormhole(structure)


def _follow_wormhole(structure: Structure) -> None:
    """A changed wormhole changes shadow. Under a battle that waits for the result, which recasts it anyway."""
    if structure.kind == Kind.WORMHOLE and structure.planet.battle_id is None:
        recast_around(require_season(), structure.planet)


def _announce(kind: EventKind, player: Player, structure: Structure) -> None:
    name = structure.type_in(structure.season.rules).name_at(structure.level)
    clan = ("clan", player.clan_id)
    record(kind, about=[clan], player=player, planet=structure.planet, structure=name, level=structure.level)
