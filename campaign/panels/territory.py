"""What a clan or a player holds in the galaxy."""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import F, Sum
from django.http import HttpRequest

from campaign.models import Fleet, Influence, Planet, Structure
from campaign.paging import pager
from campaign.rules.control import clan_totals, lead
from campaign.selectors.income import mine_incomes
from campaign.selectors.influence import stakes_by_planet
from campaign.selectors.ships import ShipChecks
from campaign.selectors.structures import defence_by_planet, held_by_player, in_site_order, working_structures
from campaign.selectors.wallets import wallet_of
from clans.models import Clan, Player
from core.models import Season
from core.ruleset.structures import Kind

ROWS = 12


def clan_planets(request: HttpRequest, season: Season, clan: Clan) -> dict[str, Any]:
    held = Planet.objects.filter(season=season, clan=clan).select_related("owner").order_by("name", "number")
    paged = pager(request, held, name="planets", size=ROWS)
    ids = [planet.pk for planet in paged.page]
    stakes, defences = stakes_by_planet(season, ids), defence_by_planet(season, ids)
    incomes = {mine.planet_id: mine.credits.value for mine in mine_incomes(season, ids) if mine.clan_id == clan.pk}
    besieging = Fleet.objects.filter(planet_id__in=ids).exclude(clan=clan).values_list("planet_id")
    hostile = Counter(dict(besieging.annotate(sum=Sum("ships"))))
    structures = defaultdict(list)
    for structure in in_site_order(Structure.objects.filter(planet_id__in=ids)):
        if structure.kind != Kind.WORMHOLE or structure.level > 1 or not structure.working:
            structures[structure.planet_id].append(
                (structure, structure.type_in(season.rules).name_at(structure.level))
            )
    rows = [
        {
            "planet": planet,
            "lead": lead(clan_totals(stakes[planet.pk]))[1],
            "income": incomes.get(planet.pk),
            "defence": defences.get(planet.pk),
            "hostile": int(hostile[planet.pk]),
            "structures": structures[planet.pk],
        }
        for planet in paged.page
    ]
    return {"clan": clan, "pager": paged, "rows": rows}


def player_holdings(request: HttpRequest, season: Season, player: Player) -> dict[str, Any]:
    """Influence and fleets are there for all to see; credits and the hangar are not."""
    influence = Influence.objects.filter(season=season, player=player).exclude(points=0, shadow=0)
    ordered = influence.select_related("planet__clan").order_by(-F("points") - F("shadow"), "planet__number")
    fleets = Fleet.objects.filter(season=season, player=player).select_related("planet").order_by("planet__number")
    context = {
        "player": player,
        "pager": pager(request, ordered, name="holdings", size=ROWS),
        "totals": influence.aggregate(points=Sum("points", default=0), shadow=Sum("shadow", default=0)),
        "planets": Planet.objects.filter(season=season, owner=player).count(),
        "fleets": list(fleets),
    }
    if request.user.pk == player.pk:
        mines = working_structures(season, Kind.MINE).filter(held_by_player(player.pk))
        owned = Planet.objects.filter(season=season, owner=player).values_list("pk", flat=True)
        paying = mines.values_list("planet_id", flat=True) if season.rules.structures.enabled else owned
        incomes = mine_incomes(season, list(paying))
        context |= {
            "own_wallet": wallet_of(season, player),
            "ship_checks": ShipChecks(season, player),
            "income": sum(mine.credits.value for mine in incomes),
        }
    return context
