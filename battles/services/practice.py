"""Practice battles, against the AI, the swarm or a friend. They touch nothing in the campaign."""

import secrets
from datetime import timedelta
from functools import partial
from typing import Final, Literal, cast

from django.utils.translation import gettext as _

from battles import events
from battles.engine import LEVELS, SIDES, CommanderSetup, Level, Setup, Side
from battles.models import Battle, Seat
from battles.rules.stepping import step_to
from battles.selectors.live import commanders_in_person, position_of
from battles.selectors.setups import SetupBuilder, doctrine_of, for_commanders
from battles.services.fighting import set_timer
from battles.services.progress import store_step
from battles.services.seats import seat_of
from campaign.models import Planet
from clans.models import Player
from clans.selectors.perks import perk_effects
from core import clock
from core.actions.current_season import current_season
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Malformed, Refusal
from core.actions.switches import require_enabled
from core.events import record
from core.models import StoredRuleset
from core.ruleset import Ruleset, brisk
from core.ruleset.maps import PlanetMap, Site
from core.web.limits import Limit

SWARM: Final = "chickens"
PRACTICE_LEVELS = (*LEVELS, SWARM)
PracticeLevel = Level | Literal["chickens"]

MOST_AT_ONCE = 10
# A learner has no clock. This only clears away a lesson that was left.
GUIDED_FOR = timedelta(days=7)
CHALLENGES = Limit("challenges", most=30, seconds=600)
CLASSIC_MAP = PlanetMap(lanes=3, length=8, biome="terran", look=1, sites=(Site(lane=1, field=6),))
# A stored name is read in every language, and this one is the same in each.
ARENA = "Arena"


@action(when=ALWAYS)
def start_practice(
    *,
    player: Player,
    level: PracticeLevel | None = None,
    opponent: Player | None = None,
    planet: Planet | None = None,
    side: Side = "attacker",
    guided: bool = False,
) -> Battle:
    """Every unit is unlocked. A planet lends its map, structures and towers. The rules are the season's, or brisk.

    A guided battle has only the first tier and no clock, so that a learner can read.
    """
    _check(player, level, opponent, side)
    season = current_season()
    rules = season.rules if season else brisk()
    if level == SWARM:
        require_enabled(rules, "chickens")
    other_side = SIDES[1 - SIDES.index(side)]
    people = {side: player, other_side: opponent}
    units = rules.battle.open_units() if guided else None
    if level == SWARM:
        commanders, opposition = [_commander(rules, side, player, None, units)], Battle.Opposition.CHICKENS
    else:
        commanders = [_commander(rules, each, people[each], level, units) for each in SIDES]
        opposition = Battle.Opposition.PLAYERS if opponent else Battle.Opposition.MILITIA
    setup = _setup(planet, commanders, chickens=level == SWARM)
    battle = Battle.objects.create(
        name=planet.name if planet else ARENA,
        kind=Battle.Kind.PRACTICE,
        opposition=opposition,
        guided=guided,
        owner=player,
        ruleset_id=season.ruleset_id if season else StoredRuleset.keep(rules).pk,
        map_document=planet.map_document if planet else CLASSIC_MAP.model_dump(mode="json"),
        setup_document=setup.model_dump(mode="json"),
        seed=secrets.randbits(63),
        deadline=clock.now() + (GUIDED_FOR if guided else timedelta(minutes=rules.battle.deadline_minutes)),
    )
    seats = Seat.objects.bulk_create(
        Seat(battle=battle, player=who, side=each, autopilot=who.is_ai, clan_id=who.clan_id, rating=who.rating)
        for each in SIDES
        if (who := people[each])
    )
    store_step(battle, seats, step_to(position_of(battle).state(), commanders_in_person(battle, seats), [], []))
    set_timer(battle, seats)
    if opponent:
        CHALLENGES.use(player.pk)
        record(events.PRACTICE_INVITATION, to_player=opponent.pk, player=player, battle=battle)
    return battle


@action(when=ALWAYS)
def play_again(*, player: Player, battle: Battle) -> Battle:
    """The same opponent, map and side. Two friends who both ask meet in one battle."""
    seats = list(battle.seats.select_related("player"))
    own = seat_of(player, seats)
    if not battle.is_practice:
        raise Refusal("not_practice", _("Only a practice battle can be played again."))
    namesakes = Planet.objects.filter(season=current_season(), name=battle.name)
    planet = next((it for it in namesakes if it.map_document == battle.map_document), None)
    again = partial(start_practice, player=player, planet=planet, side=cast(Side, own.side))
    if friend := next((seat.player for seat in seats if seat != own), None):
        since = Battle.objects.filter(season=None, status=Battle.Status.RUNNING, pk__gt=battle.pk)
        return since.filter(seats__player=player).filter(seats__player=friend).last() or again(opponent=friend)
    if battle.opposition == Battle.Opposition.CHICKENS:
        return again(level=SWARM)
    return again(level=next(each.level for each in battle.setup.commanders if each.side != own.side))


def check_practice(player: Player) -> None:
    """Only the battles that a player started count, so that challenges cannot lock anybody out."""
    started = Seat.objects.filter(player=player, battle__owner=player, battle__kind=Battle.Kind.PRACTICE)
    if started.filter(battle__status=Battle.Status.RUNNING).count() >= MOST_AT_ONCE:
        message = _("You have %(most)s practice battles running. Finish or resign one first.")
        raise Refusal("too_many_practice_battles", message, most=MOST_AT_ONCE)


def _check(player: Player, level: PracticeLevel | None, opponent: Player | None, side: Side) -> None:
    if (level is None) == (opponent is None) or level not in (None, *PRACTICE_LEVELS):
        raise Malformed("level_or_opponent", _("Choose either a level of the AI or an opponent."))
    if level == SWARM and side != "attacker":
        raise Malformed("swarm_defends", _("The swarm always defends."))
    if opponent == player:
        raise Refusal("own_opponent", _("You cannot fight yourself. Choose somebody else."))
    if opponent and not opponent.is_active:
        raise Refusal("opponent_closed", _("That player's account is closed."))
    check_practice(player)


def _setup(planet: Planet | None, commanders: list[CommanderSetup], *, chickens: bool) -> Setup:
    if planet:
        return SetupBuilder(planet.season).setup(planet, commanders, chickens=chickens)
    return Setup(lanes=CLASSIC_MAP.lanes, length=CLASSIC_MAP.length, commanders=tuple(commanders), chickens=chickens)


def _commander(
    rules: Ruleset, side: Side, player: Player | None, level: Level | None, units: tuple[str, ...] | None
) -> CommanderSetup:
    if player is None:
        return CommanderSetup(side=side, units=units, level=level or "veteran")
    perks = for_commanders(perk_effects(player, rules))
    return CommanderSetup(side=side, units=units, modifiers=perks, doctrine=doctrine_of(player), player=player.pk)
