"""A guest's start, the suggested first attack, and what a player tells the guide."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.limits import SIGN_UPS_BY_ADDRESS
from accounts.services.signup import create_guest, require_guests_allowed
from battles.selectors.room import room_entry
from battles.services.room import enter_room
from briefing.guide.names import free_clan_name
from briefing.guide.places import choose_home, rank_targets
from briefing.models import GuideProgress
from campaign import ledger
from campaign.models import Asset, Planet, Reason, ScheduledAttack
from campaign.rules.control import clan_totals, points_to_take
from campaign.selectors.building import BuildChecks
from campaign.selectors.influence import stakes_by_planet
from campaign.selectors.ships import ShipChecks
from campaign.services.attacks import schedule_attack
from campaign.services.shadow import recast_around
from campaign.services.structures import build_structure
from clans.models import Player
from clans.rights import require_clan, require_founder
from core import clock
from core.actions.current_season import current_season, require_season
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Forbidden, Refusal
from core.models import Season
from core.ruleset.structures import Kind
from core.web.limits import Limit
from seasons.ai.board import Board
from seasons.homes import grant_influence
from seasons.membership.services import found_clan

# Each guest takes a planet, so far fewer are let in than may sign up.
GUESTS_BY_ADDRESS = Limit("play-now", most=20, seconds=600)
# Each suggestion reads the galaxy under the gate.
SUGGESTIONS = Limit("suggestions", most=30, seconds=60)
TARGETS_OFFERED = 5


def play_now(*, address: str) -> Player:
    """A new guest. While no season runs they get no clan yet, and the guide offers it when one does."""
    require_guests_allowed()
    GUESTS_BY_ADDRESS.use(address)
    SIGN_UPS_BY_ADDRESS.use(address)
    return _arrive(address=address)


@action(when=ALWAYS)
def _arrive(*, address: str) -> Player:
    guest, season = create_guest(address=address), current_season()
    if season and season.status == Season.Status.RUNNING and season.rules.clans.founding:
        settle_guest(player=guest)
    return guest


@action
def settle_guest(*, player: Player) -> Planet | None:
    """Once a season: a clan, its treasury, a planet with a mine, a place in the room and a target. Returns the planet.

    If no planet can be spared there is none, and a clan without a planet reaches all.
    """
    season = require_season()
    _require_unsettled_guest(season, player)
    if player.clan_id is None:
        name, tag = free_clan_name(season.seed)
        found_clan(player=player, name=name, tag=tag)
    clan_id, board = require_founder(player), Board(season)
    _grant(season.rules.guests.treasury, ledger.treasury(clan_id))
    home = None if board.planets_of(clan_id) else choose_home(board)
    if home:
        _give_planet(season, player, home)
        _give_mine(player, home)
        # Now rather than at the turn, when the new shadow could make the suggested target friendly.
        recast_around(season, home)
    # On autopilot, the first battle takes seconds and waits for nobody's clock.
    enter_room(player=player, autopilot=True)
    targets = rank_targets(Board(season), ShipChecks(season, player), clan_id)
    _note(player, settled_in=season, target=targets[0] if targets else None)
    return home


def suggest_target(*, player: Player) -> Planet:
    """The most promising target, or the next after the one suggested last."""
    SUGGESTIONS.use(player.pk)  # Before the gate, so that a search that finds nothing counts too.
    return _next_target(player=player)


@action
def _next_target(*, player: Player) -> Planet:
    season, clan_id = require_season(), require_clan(player)
    ship_checks = ShipChecks(season, player)
    ship_checks.require_ships(1)
    targets = rank_targets(Board(season), ship_checks, clan_id)[:TARGETS_OFFERED]
    if not targets:
        message = _("Your ships are too few for any planet in reach. Fight from the battle room to earn more.")
        raise Refusal("no_target", message)
    last = GuideProgress.objects.filter(player=player).values_list("target_id", flat=True).first()
    place = next((place + 1 for place, planet in enumerate(targets) if planet.pk == last), 0)
    target = targets[place % len(targets)]
    _note(player, target=target)
    return target


@action
def attack_at_once(*, player: Player, planet: Planet) -> ScheduledAttack:
    """Send the whole hangar for the next turn. As a scheduled attack, it keeps the player free for this battle."""
    season = planet.season
    ships = max(1, ShipChecks(season, player).ships)
    attack = schedule_attack(player=player, planet=planet, ships=ships, at=season.next_turn_at or clock.now())
    if not season.rules.players_line_up and room_entry(season, player) is None:
        enter_room(player=player, autopilot=True)
    return attack


@transaction.atomic
def pass_steps(*, player: Player, steps: Collection[str]) -> None:
    progress, _created = GuideProgress.objects.select_for_update().get_or_create(player=player)
    _note(player, passed=sorted({*progress.passed, *steps}))


def hide_guide(*, player: Player, hidden: bool) -> None:
    _note(player, hidden=hidden)


def _require_unsettled_guest(season: Season, player: Player) -> None:
    require_guests_allowed()
    if not player.is_guest:
        raise Forbidden("not_a_guest", _("This is not a guest account."))
    if GuideProgress.objects.filter(player=player, settled_in=season).exists():
        raise Refusal("already_settled", _("You have had your start in this season."))


def _give_planet(season: Season, player: Player, home: Planet) -> None:
    """Shadow is recast first, so that the grant is enough against what the neighbours cast now."""
    recast_around(season, home)
    totals = clan_totals(stakes_by_planet(season, [home.pk])[home.pk])
    needed = points_to_take(totals, player.clan_id, militia=home.militia(season.rules))
    grant_influence(season, player, home, needed + season.rules.guests.home_lead)


def _give_mine(player: Player, home: Planet) -> None:
    if home.season.rules.structures.enabled and not home.structures.filter(kind=Kind.MINE).exists():
        price = BuildChecks(player, home).build_price(home.season.rules.structure_types[Kind.MINE]).value
        _grant(price, ledger.purse(player.pk))
        build_structure(player=player, planet=home, type_key=Kind.MINE, from_treasury=False)


def _grant(credits: int, account: ledger.Account) -> None:
    ledger.transfer(Asset.CREDITS, credits, source=ledger.GALAXY, target=account, reason=Reason.START)


def _note(player: Player, **changes: object) -> None:
    GuideProgress.objects.update_or_create(player=player, defaults=changes)
