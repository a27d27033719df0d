"""Closing battles: what every end has in common, calling off, and the end of the season."""

from typing import Any

from django.utils.translation import gettext as _

from battles import events
from battles.matches.selectors.listing import disputed_matches
from battles.models import Battle, Seat
from battles.services.progress import lock_battle, store_change
from campaign.models import Planet
from campaign.selectors.victory import VictoryProgress
from campaign.services.attacks import launch_attacks
from campaign.services.control import Cause, check_control
from campaign.services.victory import Verdict, judge_season, mark_ended
from core import clock
from core.actions.current_season import require_season
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Refusal
from core.events import EventKind, record
from core.fast_queries.rows import read_rows, save_fields
from core.models import Season
from market.services.orders import cancel_open_orders


@action(when=ALWAYS)
def call_off_battle(*, battle: Battle) -> None:
    """Nothing changes: the ships are in orbit again and the defences stand."""
    battle = lock_battle(battle.pk)
    require_running(battle)
    if battle.is_practice:
        close(battle, list(battle.seats.all()), Battle.Status.CALLED_OFF)
    else:
        season = require_season()
        launch_attacks(season, _call_off(season, battle))


def end_if_won(season: Season) -> None:
    """A dispute may yet change the map, so only the last turn or the end date cuts it short."""
    verdict = judge_season(season)
    if verdict and (not disputed_matches(season).exists() or VictoryProgress(season).time_is_up):
        conclude(season, verdict)


def conclude(season: Season, verdict: Verdict) -> None:
    for battle in lock_running_battles(season):
        _call_off(season, battle)
    cancel_open_orders(season)
    mark_ended(season, verdict)


def lock_running_battles(season: Season) -> list[Battle]:
    running = Battle.objects.filter(season=season, status=Battle.Status.RUNNING)
    return list(running.select_for_update(no_key=True).order_by("pk"))


def require_running(battle: Battle) -> None:
    if not battle.running:
        raise Refusal("battle_over", _("The battle is over."))


def close(battle: Battle, seats: list[Seat], status: Battle.Status, **changes: object) -> None:
    """Give a locked battle its last status, and free its players."""
    free_players(seats)
    mark_closed(battle, seats, status, **changes)


def free_players(seats: list[Seat]) -> None:
    Seat.objects.filter(battle__in={seat.battle_id for seat in seats}).update(engaged=False)
    for seat in seats:
        seat.engaged = False


def mark_closed(battle: Battle, seats: list[Seat], status: Battle.Status, **changes: object) -> None:
    store_change(battle, seats, status=status, ended_at=clock.now(), paused_at=None, shops=[], **changes)


def planet_of(season: Season, battle: Battle) -> Planet:
    (planet,) = read_rows(Planet, season_id=season.pk, battle_id=battle.pk, pk=battle.planet_id or 0)
    planet.season = season
    return planet


def free_planet(planet: Planet) -> None:
    planet.battle_id = None
    save_fields(planet, "battle_id")


def announce(kind: EventKind, battle: Battle, seats: list[Seat], **params: Any) -> None:
    about = [("planet", battle.planet_id), ("clan", battle.controlling_clan_id), ("player", battle.owner_id)]
    about += [tag for seat in seats for tag in (("player", seat.player_id), ("clan", seat.clan_id))]
    record(kind, about=about, battle=battle, clan=battle.attacking_clan, **params)


def _call_off(season: Season, battle: Battle) -> Planet:
    seats = list(battle.seats.all())
    close(battle, seats, Battle.Status.CALLED_OFF, snapshot=None)
    announce(events.BATTLE_CALLED_OFF, battle, seats)
    planet = planet_of(season, battle)
    free_planet(planet)
    # Shadow may have shifted while the battle held control still.
    check_control(season, [planet], Cause.SHADOW)
    return planet
