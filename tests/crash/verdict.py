"""Compares the database with what the clients were told. Each check yields a sentence for each thing that is wrong."""

import json
from collections import Counter

from django.db import connection
from django.db.models import Count, Sum

from battles import engine
from battles.events import BATTLE_RESULTS, TURN_ENDED
from battles.matches.events import TAKEN_BACK
from battles.matches.models import Report, Ruling
from battles.models import Battle, Seat
from battles.selectors.live import board_of
from battles.selectors.replays import log_of
from campaign.models import LedgerEntry, Reason
from clans.models import Player
from core.actions.current_season import require_season
from core.actions.snapshot import snapshot
from core.models import Event, Job
from market.models import Order
from seasons.audit import audit_site

# The site keeps no record of when each turn was due, so the database itself notes that for the verdict.
WITNESS = """
CREATE TABLE witnessed_turn (turn integer, due timestamptz, played timestamptz);
CREATE FUNCTION witness_turn() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN INSERT INTO witnessed_turn VALUES (NEW.turn, OLD.next_turn_at, clock_timestamp()); RETURN NEW; END $$;
CREATE TRIGGER witness AFTER UPDATE OF turn ON core_season
FOR EACH ROW WHEN (NEW.turn > 0) EXECUTE FUNCTION witness_turn();
"""


def install_witness():
    with connection.cursor() as cursor:
        cursor.execute(WITNESS)


def judge(actions):
    with snapshot():
        return [
            *actions_are_there_once(actions),
            *moves_are_there_once(actions),
            *battles_are_applied_once(),
            *turns_are_played_once(),
            *_turns_were_due(),
            *(f"job {job} was set aside: {job.last_error}" for job in Job.objects.filter(set_aside=True)),
            *(f"audit: {problem}" for problem in audit_site(replays=True)),
        ]


def actions_are_there_once(actions):
    """Every request was repeated until it had an answer, so what was not acknowledged must not be there either."""
    entries, practice = LedgerEntry.objects, Battle.objects.filter(kind=Battle.Kind.PRACTICE)
    stored = {
        "order": Order.objects.values_list("player_id", "pk", "planet_id", "side", "quantity", "price"),
        "build": entries.filter(reason=Reason.BUILDING).values_list("source_id", "planet_id"),
        "send": entries.filter(reason=Reason.SENDING).values_list("source_id", "planet_id", "amount"),
        "practice": practice.values_list("owner_id", "pk"),
        "report": Report.objects.exclude(player=None).values_list("player_id", "match_id"),
        "ruling": Ruling.objects.values_list("referee_id", "match_id"),
    }
    for kind, rows in stored.items():
        acknowledged = Counter((action.player, *action.facts) for action in actions if action.kind == kind)
        yield from _differences(kind, acknowledged, Counter(rows), "acknowledged")


def moves_are_there_once(actions):
    """The log holds the autopilot's moves too, so the seats' counts show whether there are any too many."""
    moves = [(action.player, *action.facts) for action in actions if action.kind == "move"]
    battles = Battle.objects.filter(pk__in={battle for _, battle, _ in moves}).prefetch_related("log")
    logged = Counter(_move_key(battle.pk, entry) for battle in battles for entry in log_of(battle))
    for _, battle, move in moves:
        if (times := logged[_move_key(battle, move)]) != 1:
            yield f"the move {move} is {times} times in the log of battle {battle}"
    counted = {(seat.player_id, seat.battle_id): seat.turns_in_person for seat in Seat.objects.all()}
    yield from _differences("move", Counter(move[:2] for move in moves), Counter(counted), "acknowledged")


def battles_are_applied_once():
    """The audit compares the influence paid, and replays the campaign's battles."""
    for battle in Battle.objects.exclude(status=Battle.Status.FINISHED):
        yield f"battle {battle.pk} is still {battle.status}"
    results = Event.objects.filter(kind__in=[kind.key for kind in BATTLE_RESULTS], tags__kind="battle")
    finished = Battle.objects.filter(status=Battle.Status.FINISHED).exclude(season=None).values_list("pk")
    replaced = Event.objects.filter(kind=TAKEN_BACK.key, tags__kind="battle").values_list("tags__object_id")
    fought = Counter(finished) + Counter(replaced)
    yield from _differences("result", fought, Counter(results.values_list("tags__object_id")), "fought")
    for player, xp, earned in Player.objects.values_list("pk", "xp").annotate(earned=Sum("seats__xp")):
        if xp != (earned or 0):
            yield f"player {player} has {xp} XP, but earned {earned} in battles"
    for battle in Battle.objects.filter(season=None).prefetch_related("log"):
        state = engine.replay(battle.rules.battle, battle.setup, battle.seed, log_of(battle))
        if engine.view(state) != board_of(battle):
            yield f"the replay of practice battle {battle.pk} ends on another board than the battle did"


def turns_are_played_once():
    announced = Counter(Event.objects.filter(kind=TURN_ENDED.key).values_list("turn"))
    counted = Counter((turn + 1,) for turn in range(require_season().turn))
    yield from _differences("turn", counted, announced, "counted")
    income = LedgerEntry.objects.filter(reason=Reason.INCOME).values_list("turn", "target_id")
    for turn, player, times in income.annotate(times=Count("pk")).filter(times__gt=1):
        yield f"player {player} was paid {times} times in turn {turn}"


def _turns_were_due():
    with connection.cursor() as cursor:
        cursor.execute("SELECT turn, due, played, lag(due) OVER (ORDER BY played) FROM witnessed_turn")
        turns = cursor.fetchall()
    if len(turns) != require_season().turn:
        yield f"{len(turns)} turns were played, but the season is at turn {require_season().turn}"
    for turn, due, played, last_due in turns:
        if played < due or (last_due and due <= last_due):
            yield f"turn {turn} was one too many: played at {played}, due at {due}, the last one at {last_due}"


def _move_key(battle, move):
    return battle, json.dumps(move, sort_keys=True)


def _differences(kind, expected, stored, verb):
    for facts in sorted({*expected, *stored}):
        if expected[facts] != stored[facts]:
            yield f"{kind} {facts}: {expected[facts]} {verb}, {stored[facts]} stored"
