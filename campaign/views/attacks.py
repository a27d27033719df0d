"""The calendar of a clan's scheduled attacks."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from campaign.addresses import calendar_address
from campaign.charters.checks import CharterChecks
from campaign.forms import ScheduleForm, initial_schedule
from campaign.models import Planet, ScheduledAttack
from campaign.paging import pager
from campaign.plans.reading import PlannedAttack, Plans
from campaign.selectors.attack_progress import IN_ORBIT, add_progress
from campaign.selectors.attacks import COMING, Operation, clan_attacks
from campaign.selectors.ships import ShipChecks
from campaign.services.attacks import cancel_attack, schedule_attack
from campaign.services.calendars import reset_calendar
from campaign.turn_choices import turn_choices
from campaign.views.attack_checks import confirm_attack, require_coming_turn
from clans.rights import signed_in, viewer
from clans.time_zones import reader_zone
from core import clock
from core.actions.gate import action, require_state
from core.actions.refusals import Refusal, refusal_of
from core.web.forms import form_action, page_form, valid_form
from core.web.pages import page_query, page_view
from core.web.requested_season import requested_season

DAYS_SHOWN = 14
PAST_SHOWN = 8
TARGETS_OFFERED = 300


@dataclass(frozen=True)
class Entry:
    """An operation as its reader can act on it."""

    operation: Operation
    ships: int
    defence: int
    ships_to_join: int
    refusal: Refusal | None
    attack: PlannedAttack


@page_view
def attacks(request: HttpRequest) -> HttpResponse:
    season, player, zone = requested_season(request), viewer(request), reader_zone(request)
    context: dict[str, Any] = {"zone": zone}
    if season and player and player.clan_id:
        ship_checks = ShipChecks(season, player)
        plans = Plans(ship_checks)
        operations = [attack.operation for attack in plans.attacks if attack.ours]
        past = clan_attacks(season, player.clan_id).exclude(status__in=COMING).select_related("planet", "player")
        over = Case(When(IN_ORBIT, then=False), default=True)
        past_page = pager(request, past.order_by(over, "-at", "-pk"), name="past", size=PAST_SHOWN)
        earlier = list(past_page.page)
        add_progress(season, [*earlier, *(share for operation in operations for share in operation.shares)])
        targets = _targets(ship_checks)
        initial = initial_schedule(ship_checks, ship_checks.ships) | {"planet": page_query(request).get("planet")}
        context |= {
            "ship_checks": ship_checks,
            "charter": CharterChecks(ship_checks),
            "plans": plans,
            "entries": [_entry(ship_checks, attack) for attack in plans.attacks if attack.ours],
            "allied": [(attack, plans.joining(attack)) for attack in plans.attacks if not attack.ours],
            "days": _days(operations, zone),
            "past": earlier,
            "past_pager": past_page,
            "form": page_form(request, ScheduleForm, initial=initial),
            "refusal": refusal_of(require_state, season),
            "targets": targets,
            "targets_cut": any(len(planets) == TARGETS_OFFERED for _label, planets in targets),
            "turns": turn_choices(season),
            "feed": calendar_address(request),
        }
    return render(request, "campaign/attacks.html", context)


@form_action
def schedule(request: HttpRequest) -> None:
    form = valid_form(request, ScheduleForm)
    wanted = form.cleaned_data
    planet = get_object_or_404(Planet, pk=wanted["planet"])
    terms = {name: wanted[name] for name in ("ships", "at", "when_ready")}
    _schedule_as_shown(request, player=signed_in(request), planet=planet, plan=form.plan, **terms)


@action
def _schedule_as_shown(request: HttpRequest, *, planet: Planet, at: datetime, **wanted: Any) -> None:
    require_coming_turn(planet.season, at)
    confirm_attack(request, schedule_attack(planet=planet, at=at, **wanted))


@form_action
def cancel(request: HttpRequest, pk: int) -> None:
    attack = get_object_or_404(ScheduledAttack, pk=pk)
    cancel_attack(player=signed_in(request), attack=attack)
    messages.success(
        request, _("The attack is cancelled.") if attack.when_ready else _("Your ships are back in the hangar.")
    )


@form_action
def reset_feed(request: HttpRequest) -> None:
    reset_calendar(player=signed_in(request))
    messages.success(request, _("Your calendar address is ready. Any earlier one has stopped working."))


def _entry(ship_checks: ShipChecks, attack: PlannedAttack) -> Entry:
    ships_to_join = ship_checks.most_ships(attack.planet)
    refusal = refusal_of(ship_checks.check_schedule, attack.planet, 1)
    return Entry(attack.operation, attack.gathered, attack.needed, ships_to_join, refusal, attack)


def _days(operations: list[Operation], zone: ZoneInfo) -> list[tuple[date, list[Operation]]]:
    by_day = defaultdict(list)
    today = clock.now().astimezone(zone).date()
    for operation in operations:
        by_day[max(today, operation.at.astimezone(zone).date())].append(operation)
    days = (today + timedelta(days=ahead) for ahead in range(DAYS_SHOWN))
    return [(day, by_day[day]) for day in days]


def _targets(ship_checks: ShipChecks) -> list[tuple[str, list[Planet]]]:
    """Hostile planets by how ships get there. In a large galaxy, the rest are scheduled from their own pages."""
    clan_id = ship_checks.player.clan_id
    hostile = Planet.objects.filter(season=ship_checks.season).exclude(
        clan__in={clan_id, *ship_checks.relations.partners(clan_id)}
    )
    hostile = hostile.select_related("clan").defer("map_document").order_by("name", "number")
    near = ship_checks.reach.planet_ids
    groups = [(_("In reach"), hostile if ship_checks.reach.everywhere else hostile.filter(pk__in=near))]
    if ship_checks.free_gate_ships and not ship_checks.reach.everywhere:
        groups.append((_("By jump gate"), hostile.exclude(pk__in=near)))
    return [(label, list(planets[:TARGETS_OFFERED])) for label, planets in groups]
