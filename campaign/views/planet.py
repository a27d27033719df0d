"""A planet's page."""

from collections import defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _

from campaign.forms import BuildForm
from campaign.models import Planet, Structure
from campaign.paging import address_with
from campaign.selectors.battlefield import Battlefield
from campaign.selectors.options import Option, Options
from campaign.selectors.planet_details import PlanetDetails
from campaign.selectors.technology import Technologies
from clans.rights import viewer
from core.events import KINDS, event_html, events_about
from core.ruleset.structures import Kind
from core.text.numbers import parse_id
from core.web.forms import page_form
from core.web.pages import page_query, page_view
from core.web.requested_season import to_its_season

HISTORY_LENGTH = 10
CAMPS_SHOWN = 12
HOLDERS_SHOWN = 20
SHELVES = {None: _("Economy and fleet"), Kind.TOWER: _("Towers"), Kind.TECHNOLOGY: _("Technology")}


@page_view
def planet(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Planet.objects.select_related("season", "clan", "owner", "moon_of"), pk=pk)
    if detour := to_its_season(request, found.season):
        return detour
    planet_details, player = PlanetDetails(found), viewer(request)
    battlefield = Battlefield(planet_details)
    at_home = player is not None and player.clan_id is not None and player.clan_id == found.clan_id
    chooses_payer = player is not None and at_home and player.is_officer
    from_treasury = chooses_payer and page_query(request).get("payer") == "treasury"
    options = Options(player, planet_details, from_treasury or None) if player else None
    technologies = planet_details.technologies
    context = {
        "planet": found,
        "planet_details": planet_details,
        "battlefield": battlefield,
        "options": options,
        "at_home": at_home,
        "leader": next(
            (camp.clan for camp in planet_details.camps if camp.clan and camp.clan.pk == planet_details.leader_id), None
        ),
        "to_take": planet_details.points_to_take(player.clan_id if player else None),
        "to_lose": _least_to_lose(planet_details),
        "scale": max([planet_details.militia, *(camp.total for camp in planet_details.camps)]),
        "structures": [
            _structure(structure, battlefield, options, technologies) for structure in planet_details.structures
        ],
        "from_treasury": from_treasury,
        **_influence_list(request, planet_details),
        **_history(request, found),
    }
    if options and at_home:
        context |= {"shelves": _shelves(options, battlefield, technologies), "site": _chosen_site(request, options)}
    if chooses_payer and found.owner == player:
        context["payers"] = {payer: address_with(request, "structures", payer=payer) for payer in ("own", "treasury")}
    return render(request, "campaign/planet.html", context)


def _influence_list(request: HttpRequest, planet_details: PlanetDetails) -> dict[str, Any]:
    """A crowded planet lists its largest holders, and all of them on request."""
    camps = planet_details.camps
    crowded = len(camps) > CAMPS_SHOWN or any(len(camp.holders) > HOLDERS_SHOWN for camp in camps)
    if not crowded or page_query(request).get("holders") == "all":
        return {"camps": [(camp, camp.holders) for camp in camps]}
    return {
        "camps": [(camp, camp.holders[:HOLDERS_SHOWN]) for camp in camps[:CAMPS_SHOWN]],
        "all_holders": address_with(request, "influence", holders="all"),
    }


def _least_to_lose(planet_details: PlanetDetails) -> int:
    """What the nearest rival would have to add. None stands for a clan that has nothing here yet."""
    rivals = [clan_id for clan_id in planet_details.totals if clan_id != planet_details.planet.clan_id]
    return min(planet_details.points_to_take(rival) for rival in (None, *rivals))


def _structure(
    structure: Structure, battlefield: Battlefield, options: Options | None, technologies: Technologies
) -> dict[str, Any]:
    rules = battlefield.rules
    type_ = structure.type_in(rules)
    clan_id = options.player.clan_id if options else None
    concerned = clan_id is not None and clan_id in (structure.holding_clan_id, structure.planet.clan_id)
    return {
        "structure": structure,
        "type": type_,
        "name": type_.name_at(structure.level),
        "level": type_.level(structure.level),
        "next_level": type_.levels[structure.level] if structure.level < len(type_.levels) else None,
        "place": None if structure.site is None else battlefield.map.sites[structure.site],
        "stats": battlefield.stats(structure),
        "lacks": structure.holding_clan_id and technologies.lacking_for(structure.holding_clan_id, type_.unit),
        "next_experience": rules.battle.tower_levels.next_level_at(structure.experience),
        "options": options.for_structure(structure) if options and concerned else [],
    }


def _shelves(options: Options, battlefield: Battlefield, technologies: Technologies) -> list[dict[str, Any]]:
    """What can be built, in groups. A reason that holds for a whole group is given once."""
    groups: dict[Kind | None, list[dict[str, Any]]] = defaultdict(list)
    built = {structure.kind for structure in options.planet_details.structures}
    rules = options.build_checks.rules
    offered, lanes = rules.offered_structures, not rules.fought_elsewhere
    for option in options.builds:
        if (type_ := option.type) and type_ in offered and (type_.kind in SHELVES or type_.kind not in built):
            offer = {
                "option": option,
                "stats": battlefield.tower(type_.tower) if type_.tower and lanes else None,
                "lacks": technologies.lacking_for(options.player.clan_id, type_.unit) if lanes else None,
            }
            groups[type_.kind if type_.kind in SHELVES else None].append(offer)
    return [
        {"key": kind or "basic", "label": label, "offers": offers, "barred": _shared_reason(offers)}
        for kind, label in SHELVES.items()
        if (offers := groups[kind])
    ]


def _shared_reason(offers: list[dict[str, Any]]) -> str:
    options: list[Option] = [offer["option"] for offer in offers]
    reasons = {str(option.refusal or "") for option in options}
    return reasons.pop() if len(reasons) == 1 else ""


def _chosen_site(request: HttpRequest, options: Options) -> int | None:
    typed = page_form(request, BuildForm)["site"].value()
    free = options.build_checks.free_sites
    return next((site for site in free if str(site) == typed), free[0] if free else None)


def _history(request: HttpRequest, planet: Planet) -> dict[str, Any]:
    events = events_about(viewer(request), "planet", planet.pk)
    if before := page_query(request).get("history"):
        events = events.filter(pk__lt=parse_id(before, "history"))
    found = list(events[: HISTORY_LENGTH + 1])
    shown = found[:HISTORY_LENGTH]
    return {
        "history": [(event, KINDS.get(event.kind), event_html(event)) for event in shown],
        "newest_history": address_with(request, "history", history=None) if before else None,
        "older_history": address_with(request, "history", history=shown[-1].pk) if found != shown else None,
    }
