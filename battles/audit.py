"""The battles' invariants. Each check yields a sentence for each thing that is wrong."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Count, Q, Sum

from battles import engine
from battles.matches.audit import audit_matches
from battles.matches.models import Match, Ruling
from battles.models import Battle, Seat
from battles.selectors.live import board_of
from battles.selectors.replays import log_of
from campaign.models import AccountKind, Asset, LedgerEntry, Planet
from core.models import Job, Season

Status = Battle.Status


def audit_battles(season: Season, *, replays: bool = False) -> Iterator[str]:
    yield from _planets_name_their_battles(season)
    yield from _nobody_fights_twice(season)
    yield from _results_are_applied_once(season)
    yield from _nothing_is_left_hanging(season)
    yield from audit_matches(season)
    if replays:
        yield from _replays_end_where_the_battles_did(season)


def _planets_name_their_battles(season: Season) -> Iterator[str]:
    running = dict(Battle.objects.filter(season=season, status=Status.RUNNING).values_list("planet_id", "pk"))
    for planet, marked in Planet.objects.filter(season=season).values_list("pk", "battle_id"):
        if marked != running.get(planet):
            yield f"planet {planet} is marked with battle {marked}, but its running battle is {running.get(planet)}"


def _nobody_fights_twice(season: Season) -> Iterator[str]:
    seats, running = Seat.objects.filter(battle__season=season).order_by(), Q(battle__status=Status.RUNNING)
    # A player who signs up for matches may be in several, and is not engaged by them.
    signed_up = [battle.pk for battle in season.battles.filter(status=Status.RUNNING) if battle.rules.players_line_up]
    running &= ~Q(battle__in=signed_up)
    for player, count in seats.filter(running).values_list("player_id").annotate(count=Count("pk")).filter(count__gt=1):
        yield f"player {player} is in {count} battles at once"
    mislabelled = seats.filter((running & Q(engaged=False)) | (~running & Q(engaged=True)))
    for player, battle in mislabelled.values_list("player_id", "battle_id"):
        yield f"the seat of player {player} disagrees with battle {battle} about whether it is running"


def _results_are_applied_once(season: Season) -> Iterator[str]:
    """The influence that the ledger moved for each battle is what its seats say, and only finished ones moved any."""
    entries = LedgerEntry.objects.filter(season=season)
    paid: Counter[int] = Counter()
    touched = set()
    for side, sign in (("source", 1), ("target", -1)):
        sums = entries.filter(**{f"{side}_kind": AccountKind.BATTLE}).values_list(f"{side}_id", "asset")
        for battle, asset, amount in sums.annotate(sum=Sum("amount")):
            touched.add(battle)
            paid[battle] += sign * int(amount) if asset == Asset.INFLUENCE else 0
    battles = Battle.objects.filter(season=season).values_list("pk", "status", "winner")
    uncollected = dict(Match.objects.filter(battle__season=season).values_list("pk", "uncollected"))
    ruled = set(Ruling.objects.filter(match__battle__season=season).values_list("match", flat=True))
    drawn = set(
        Battle.objects.filter(season=season, refereed=True, outcome__winner="draw").values_list("pk", flat=True)
    )
    for battle, status, winner, earned in battles.annotate(earned=Sum("seats__influence") + Sum("seats__gift")):
        if (status == Status.FINISHED) != bool(winner or battle in drawn):
            yield f"battle {battle} is {status}, but its winner is {winner or 'nobody'}"
        if status != Status.FINISHED and battle in touched and battle not in ruled:
            yield f"battle {battle} is {status}, but the ledger has entries for it"
        if paid[battle] != (earned or 0) + uncollected.get(battle, 0):
            yield f"battle {battle} paid {paid[battle]} influence, but its seats earned {earned or 0}"


def _nothing_is_left_hanging(season: Season) -> Iterator[str]:
    running = Battle.objects.filter(season=season, status=Status.RUNNING)
    if season.status == Season.Status.RUNNING:
        timers = Job.objects.filter(kind="battle").values("object_id")
        for battle in running.filter(refereed=False).exclude(pk__in=timers).values_list("pk", flat=True):
            yield f"battle {battle} is running, but no job will ever move it on"
    elif not season.under_way:
        for battle in running.values_list("pk", flat=True):
            yield f"battle {battle} is running in a season that is {season.status}"


def _replays_end_where_the_battles_did(season: Season) -> Iterator[str]:
    battles = Battle.objects.filter(season=season, refereed=False).prefetch_related("log").order_by("pk")
    for battle in battles.iterator(chunk_size=200):
        try:
            state = engine.replay(battle.rules.battle, battle.setup, battle.seed, log_of(battle))
        except engine.InvalidBattle as error:
            yield f"battle {battle.pk} cannot be replayed: {error}"
            continue
        if engine.view(state) != board_of(battle):
            yield f"the replay of battle {battle.pk} ends on another board than the battle did"
        elif battle.winner and engine.view(state)["winner"] != battle.winner:
            yield f"the replay of battle {battle.pk} has another winner than the battle did"
