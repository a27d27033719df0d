"""Attacks planned for a coming turn."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaign import events, ledger
from campaign.battle_plans.plan import BattlePlan, check_plan
from campaign.battle_plans.services import hand_to_fleet
from campaign.models import Asset, Planet, Reason, ScheduledAttack
from campaign.plans.sharing import announce_change, share_with_the_rest
from campaign.selectors.attacks import FURTHEST_TURN_AHEAD, shares_beside, turns_until
from campaign.selectors.ships import ShipChecks
from campaign.services.fleets import enter_orbit
from clans.mentions.calling import may_call
from clans.models import Player
from core import clock
from core.actions.gate import UNDER_WAY, action
from core.actions.refusals import Forbidden, Missing, Refusal, refusal_of
from core.events import record
from core.fast_queries.cached_sql import cached_sql
from core.models import Season

Status = ScheduledAttack.Status

# A slow clock may mean "now", but a mistyped date must not launch ships that cannot be recalled.
LATE_TOLERANCE = timedelta(minutes=15)
# Such plans cost nothing, so each player's are counted.
MOST_WHEN_READY = 20


@action
def schedule_attack(
    *,
    player: Player,
    planet: Planet,
    ships: int,
    at: datetime,
    when_ready: bool = False,
    plan: BattlePlan | None = None,
) -> ScheduledAttack:
    """Set ships aside for the first turn at or after `at`. Naming a clan mate's planet and time joins that attack.

    `when_ready` sets nothing aside: at its launch the attack takes as many ships as there are, up to `ships`.
    """
    season, ship_checks = planet.season, ShipChecks(planet.season, player)
    ship_checks.check_schedule(planet, ships, when_ready=when_ready)
    if plan:
        check_plan(plan, planet)
    turn_time = _first_turn_from(season, at)
    launches = turn_time == season.next_turn_at and planet.battle_id is None
    if not when_ready:
        hangar, set_aside = ledger.purse(player.pk), ledger.escrow(player.pk)
        reason = Reason.SCHEDULING
        ledger.transfer(Asset.SHIPS, ships, source=hangar, target=set_aside, reason=reason, planet_id=planet.pk)
    elif launches:
        ship_checks.require_ships(1)
    elif season.attacks.filter(player=player, status=Status.SCHEDULED, when_ready=True).count() >= MOST_WHEN_READY:
        message = _("You may have %(most)s attacks that take their ships at launch. Cancel one first.")
        raise Refusal("too_many_attacks", message, most=MOST_WHEN_READY)
    earlier = list(shares_beside(season, planet, player.clan_id, turn_time).values_list("pk", flat=True))
    attack = ScheduledAttack.objects.create(
        season=season,
        planet=planet,
        player=player,
        clan_id=player.clan_id or 0,
        ships=ships,
        at=turn_time,
        when_ready=when_ready,
        plan=plan.document if plan else None,
    )
    if earlier:
        share_with_the_rest(attack, earlier)
    # Only an attack's first share calls the clan.
    notifies = int(not (earlier or player.is_ai) and may_call(player, events.ATTACK_SCHEDULED, attack.clan_id))
    record(
        events.ATTACK_SCHEDULED,
        to_clan=attack.clan_id,
        player=player,
        planet=planet,
        attack=attack.pk,
        notifies=notifies,
    )
    if launches:
        _launch(season, attack)
    return attack


@action(when=UNDER_WAY)
def cancel_attack(*, player: Player, attack: ScheduledAttack) -> None:
    if attack.clan_id != player.clan_id:
        raise Missing("not_found", _("Your clan has no such attack."))
    if attack.player_id != player.pk:
        raise Forbidden("not_your_attack", _("Only the player who set these ships aside can cancel."))
    if attack.status != Status.SCHEDULED:
        raise Refusal("attack_not_scheduled", _("This attack has already launched or been cancelled."))
    drop_attacks(ScheduledAttack.objects.filter(pk=attack.pk))


def drop_attacks(attacks: QuerySet[ScheduledAttack]) -> None:
    """Cancel those still waiting and return their ships. Those already in orbit no longer hold a seat."""
    for attack in attacks.filter(status=Status.SCHEDULED).select_related("player", "planet").order_by("pk"):
        _return_ships(attack, Status.CANCELLED)
        record(events.ATTACK_CANCELLED, to_clan=attack.clan_id, player=attack.player, planet=attack.planet)
    _mark_done(attacks.filter(status=Status.LAUNCHED))


def replan_attacks(season: Season, ahead: Mapping[datetime, int], first: datetime) -> None:
    """Move the scheduled attacks of each of these times to so many turns after the one at `first`.

    Cancelled shares move along, since the calendar feed knows an attack by the first share that it ever had.
    """
    if not ahead:
        return
    turns = season.timetable.starting_with(first, max(ahead.values()) + 1)
    attacks = list(ScheduledAttack.objects.filter(season=season, at__in=ahead).exclude(status=Status.DONE))
    for attack in attacks:
        attack.at = turns[ahead[attack.at]]
    ScheduledAttack.objects.bulk_update(attacks, ["at"], batch_size=500)


def launch_attacks(season: Season, planet: Planet | None = None) -> None:
    """Launch what is to be fought in the next turn: at each turn's end, and on a planet whose battle has ended.

    In a pause nothing launches; resuming does it.
    """
    if season.status != Season.Status.RUNNING:
        return
    next_turn = season.next_turn_at or clock.now()
    waiting = _all_waiting(season.pk) if planet is None else _waiting_over(planet.pk)
    if due := [pk for pk, at in waiting if at <= next_turn]:
        for attack in ScheduledAttack.objects.filter(pk__in=due).select_related("player", "planet").order_by("pk"):
            _launch(season, attack)


def take_due_attacks(season: Season) -> list[ScheduledAttack]:
    """The launched attacks whose turn this is. The autohost keeps their players for them; they count as done."""
    return _mark_done(ScheduledAttack.objects.filter(season=season, status=Status.LAUNCHED))


def _mark_done(launched: QuerySet[ScheduledAttack]) -> list[ScheduledAttack]:
    attacks = list(launched.order_by("pk"))
    if attacks:
        launched.update(status=Status.DONE)
        announce_change(attacks)
    return attacks


def _first_turn_from(season: Season, at: datetime) -> datetime:
    if at < clock.now() - LATE_TOLERANCE:
        raise Refusal("time_has_passed", _("That time has passed. Choose one of the coming turns."))
    turns = turns_until(season, at)
    if not turns or turns[-1] < at:
        message = _("An attack can be scheduled at most %(turns)s turns ahead.")
        raise Refusal("too_far_ahead", message, turns=FURTHEST_TURN_AHEAD)
    return turns[-1]


def _launch(season: Season, attack: ScheduledAttack) -> None:
    ship_checks = ShipChecks(season, attack.player)
    if refusal := refusal_of(ship_checks.check_route, attack.planet, 1 if attack.when_ready else attack.ships):
        _return_ships(attack, Status.FAILED)
        kind = events.ATTACK_ON_FRIEND if refusal.code == "friendly_planet" else events.ATTACK_OUT_OF_REACH
        record(kind, to_player=attack.player_id, planet=attack.planet)
        return
    source = ledger.escrow(attack.player_id)
    if attack.when_ready:
        if not ship_checks.ships:
            _return_ships(attack, Status.FAILED)
            record(events.ATTACK_WITHOUT_SHIPS, to_player=attack.player_id, planet=attack.planet)
            return
        source, attack.ships = ledger.purse(attack.player_id), min(attack.ships, ship_checks.most_ships(attack.planet))
    fleet = enter_orbit(ship_checks, attack.planet, attack.ships, source=source)
    attack.status, attack.plan = Status.LAUNCHED, attack.plan or fleet.plan
    attack.save(update_fields=["status", "ships", "plan"])
    hand_to_fleet(fleet, BattlePlan.read(attack.plan))


def _return_ships(attack: ScheduledAttack, status: ScheduledAttack.Status) -> None:
    set_aside, hangar = ledger.escrow(attack.player_id), ledger.purse(attack.player_id)
    ships = 0 if attack.when_ready else attack.ships
    ledger.transfer(
        Asset.SHIPS, ships, source=set_aside, target=hangar, reason=Reason.RETURN, planet_id=attack.planet_id
    )
    attack.status = status
    attack.save(update_fields=["status"])
    announce_change([attack])


def _waiting() -> QuerySet[Any, Any]:
    return ScheduledAttack.objects.filter(status=Status.SCHEDULED, planet__battle_id=None).values_list("pk", "at")


@cached_sql
def _all_waiting(season_id: int) -> QuerySet[Any, Any]:
    return _waiting().filter(season=season_id)


@cached_sql
def _waiting_over(planet_id: int) -> QuerySet[Any, Any]:
    return _waiting().filter(planet=planet_id)
