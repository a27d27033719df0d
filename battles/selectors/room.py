"""Who is in the battle room, and what the autohost would make of it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from battles.matches.selectors.pairing import next_pairing
from battles.models import RoomEntry, Seat
from battles.rules.autohost import Cause, Plan, outlook, plan_battles
from battles.rules.autohost_input import AutohostInput, Target
from battles.rules.balancer import Fighter
from battles.rules.seating import Pick
from campaign.models import Fleet, Planet, ScheduledAttack
from campaign.selectors.modifiers import Effects
from campaign.selectors.ships import stranded_fleets
from campaign.selectors.structures import defence_by_planet
from clans.models import Player
from clans.relations import Relations
from clans.selectors.relations import relations as read_relations
from core import chance, clock
from core.models import Season


def room_entries(season: Season) -> QuerySet[RoomEntry]:
    """Longest waiting first. Each has `fighting`, and its player and clan loaded."""
    fighting = Exists(Seat.objects.filter(player=OuterRef("player"), engaged=True))
    entries = RoomEntry.objects.filter(season=season, player__is_active=True).exclude(is_away(season))
    return entries.annotate(fighting=fighting).select_related("player__clan").order_by("waiting_since", "player_id")


def room_entry(season: Season, player: Player) -> RoomEntry | None:
    return room_entries(season).filter(player=player).first()


def is_away(season: Season) -> Q:
    """Matches the entries of people who have neither entered nor been seen for too long."""
    since = clock.now() - timedelta(days=season.rules.autohost.away_days)
    unseen = Q(player__last_seen_at=None) | Q(player__last_seen_at__lte=since)
    return Q(player__is_ai=False, entered_at__lte=since, player__last_active_at__lte=since) & unseen


def forecast(season: Season) -> Plan:
    """What the autohost would pick if the next turn fell now. It uses nothing that is secret to a clan."""
    return plan_battles(next_input(season))


def forecast_for(season: Season, player: Player | None, most: int) -> tuple[list[Pick], dict[int, Cause]]:
    return outlook(next_input(season), player.pk if player else None, most)


def likely_targets(season: Season, most: int) -> list[int]:
    """The ids of the first planets that the next turn would fight over."""
    if not season.under_way:
        return []
    if season.rules.players_line_up:
        return [attack.planet for attack in next_pairing(season, season.turn + 1).attacks[:most]]
    picks, _wait_reasons = forecast_for(season, None, most)
    return [pick.target.planet for pick in picks]


def read_autohost_input(
    season: Season,
    turn: int,
    due_attacks: Sequence[ScheduledAttack],
    relations: Relations,
    effects: Effects,
    leaving: Collection[int] = (),
) -> AutohostInput:
    """Without the fleets whose ids are `leaving`."""
    due: dict[int, set[int]] = defaultdict(set)
    for attack in due_attacks:
        due[attack.player_id].add(attack.planet_id)
    fleets: dict[int, dict[int, int]] = defaultdict(dict)
    in_orbit = Fleet.objects.filter(season=season, ships__gt=0).exclude(pk__in=leaving).order_by("pk")
    for planet, player, ships in in_orbit.values_list("planet_id", "player_id", "ships"):
        fleets[planet][player] = ships
    defence = defence_by_planet(season, effects=effects)
    planets = Planet.objects.filter(season=season).values_list("pk", "number", "clan_id", "chickens", "battle_id")
    queue = _queue(season, turn, set(due))
    in_room = {fighter.clan for fighter in queue}
    members = Player.objects.filter(is_active=True, clan__isnull=False).values_list("clan_id")
    fighting = set(Seat.objects.filter(engaged=True).order_by().values_list("player_id", flat=True))
    return AutohostInput(
        rules=season.rules,
        seed=season.seed,
        turn=turn,
        targets={
            pk: Target(pk, number, clan, defence.get(pk, 0), chickens, battle is not None)
            for pk, number, clan, chickens, battle in planets
        },
        room=[fighter for fighter in queue if fighter.player not in fighting],
        clan_sizes=[size for clan, size in members.annotate(size=Count("pk")) if clan in in_room],
        fleets=dict(fleets),
        due=dict(due),
        fighting=fighting,
        relations=relations,
    )


def next_input(season: Season) -> AutohostInput:
    relations = read_relations(season)
    launched = list(ScheduledAttack.objects.filter(season=season, status=ScheduledAttack.Status.LAUNCHED))
    turn, effects = season.turn + 1, Effects(season, relations)
    return read_autohost_input(season, turn, launched, relations, effects, stranded_fleets(season, turn, relations))


def _queue(season: Season, turn: int, due_players: set[int]) -> list[Fighter]:
    """Longest waiting first, with lots between equals. Those with a due attack count as in the room."""
    columns = ("waiting_since", "player_id", "player__clan_id", "player__rating", "mercenary", "player__is_ai")
    entries = RoomEntry.objects.filter(season=season, player__is_active=True).exclude(is_away(season))
    waiting: list[tuple[datetime, Fighter]] = [
        (since, Fighter(*rest)) for since, *rest in entries.values_list(*columns)
    ]
    if missing := due_players - {fighter.player for _, fighter in waiting}:
        players = Player.objects.filter(pk__in=missing, is_active=True).values_list("pk", "clan_id", "rating")
        waiting += [(clock.now(), Fighter(*player)) for player in players]
    waiting.sort(key=lambda item: item[1].player)
    chance.stream(season.seed, "room", turn).shuffle(waiting)
    return [fighter for _, fighter in sorted(waiting, key=lambda item: item[0])]
