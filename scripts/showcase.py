"""A season worth a picture, played by AI clans through the real services."""

from datetime import timedelta

from battles import engine
from battles.models import Battle
from battles.selectors.live import position_of
from battles.services.moves import give_orders
from battles.services.seats import set_autopilot
from briefing.guide.services import hide_guide
from campaign.selectors.victory import VictoryProgress
from clans.models import Clan, Player
from clans.services.presence import mark_seen
from core import clock
from core.actions.current_season import require_season
from core.actions.jobs import run, run_due_jobs, send_to_workers
from core.models import Job
from core.ruleset.timetable import Timetable
from seasons.creation import create_planned_season
from seasons.lifecycle import start_season
from seasons.plans import plan_season
from seasons.presets import DEMO

SEED, PLANETS, CLANS, TURNS = 4, 70, 7, 110
TURN = timedelta(minutes=20)


def play_season() -> None:
    """Its last turn fell a few minutes ago, and that turn's battles are still to be fought."""
    print(f"Playing {TURNS} turns…", flush=True)
    send_to_workers(False)
    timetable = Timetable(every_seconds=TURN.seconds)
    choices = {"planets": PLANETS, "ai_clans": CLANS, "seed": SEED, "name": "The Long Night"}
    with clock.manual(clock.now() - TURN * (TURNS + 0.1)) as time:
        create_planned_season(plan=plan_season(preset=DEMO, timetable=timetable, **choices))
        start_season()
        for _turn in range(TURNS):
            run_due_jobs()
            time.time = require_season().next_turn_at
        run(Job.objects.get(kind="turn").pk)


def adopt_an_attacker() -> tuple[Player, Battle]:
    """An attacker in the largest running battle becomes a person, whom the guide leaves alone."""
    leader = Clan.objects.get(pk=VictoryProgress(require_season()).best_of())
    battle = max(
        Battle.objects.filter(status=Battle.Status.RUNNING, seats__side="attacker"),
        key=lambda each: (len(each.setup.commanders), len(each.setup.towers), each.seats.filter(clan=leader).exists()),
    )
    player = battle.seats.filter(side="attacker").earliest("pk").player
    player.is_ai, player.last_visit_at = False, clock.now()
    player.save(update_fields=["is_ai", "last_visit_at"])
    hide_guide(player=player, hidden=True)
    return player, battle


def fight_until_fiercest(player: Player, battle: Battle) -> None:
    """The player gives the autopilot's orders, up to the turn of theirs at which the most units stand."""
    mark_seen(player.pk)
    set_autopilot(player=player, battle=battle, autopilot=False)
    own = battle.commanders_of(player.pk)
    rehearsal, crowds = position_of(battle).state(), {}
    while not rehearsal.over:
        if set(own) & set(engine.waiting(rehearsal)):
            crowds[rehearsal.turn] = len(engine.view(rehearsal)["pieces"])
        engine.run_autopilots(rehearsal, max_turns=1)
    fiercest = max(crowds, key=crowds.__getitem__)
    while True:
        run(Job.objects.get(kind="battle", object_id=battle.pk).pk)
        battle.refresh_from_db()
        if battle.turn >= fiercest:
            return
        state = position_of(battle).state()
        commander = next(each for each in own if each in engine.waiting(state))
        orders = engine.autopilot_orders(state, commander)
        give_orders(player=player, battle=battle, turn=battle.turn, orders=orders, end_turn=True, commander=commander)
