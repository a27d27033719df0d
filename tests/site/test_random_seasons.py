"""Random actions of every kind, through the real services. `FUZZ_SEED` and `FUZZ_ROUNDS` make a longer search."""

import random
from collections import Counter
from contextlib import ExitStack

import pytest
from django.db import transaction
from django.urls import reverse
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import seed as seeded
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from battles.models import Battle, RoomEntry, Seat
from battles.services.room import enter_room
from campaign.models import Fleet, Planet, ScheduledAttack, Victory
from clans.models import Clan, Player, Treaty
from core import clock
from core.actions.current_season import current_season
from core.actions.refusals import Refusal
from core.models import Job, Season
from market.models import Order
from seasons.audit import audit_site
from seasons.lifecycle import start_season
from tests.site import moves
from tests.site.effort import ROUNDS, SEED
from tests.site.snapshots import changed_tables, contents
from tests.support.world import START, World, make_clan, make_player, page_client

TRIES = 3
STEPS = 150
MOST_RUNS = 4  # A run now and then misses a rare kind of action.


class RandomSeason(RuleBasedStateMachine):
    succeeded, refused = Counter(), Counter()

    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.stack.enter_context(transaction.atomic())
        self.stack.enter_context(clock.manual(START))
        self.done, self.history = Counter(), {}

    def teardown(self):
        transaction.set_rollback(True)
        self.stack.close()

    @initialize(seed=st.integers(0, 2**32))
    def arrange(self, seed):
        """Three clans with a planet each and everybody in the room. The first season has a referee or not in turn."""
        referee = bool(seed % 2)
        world = World(rules=moves.season_rules(referee=referee), galaxy=moves.galaxy(), seed=seed, start=False)
        start_season()
        green = make_clan("Green")
        eve, _ = make_player("eve", green, xp=100_000), make_player("flo", green)
        make_player("organiser", is_staff=True, is_superuser=True)
        for player, planet in ((world.ada, "Alpha"), (world.cy, "Bravo"), (eve, "Cobalt")):
            world.give_influence(player, planet, 120)
            world.place("mine", planet)
            world.place("ship_factory", planet, health_percent=0)
        for player in Player.objects.filter(is_staff=False):
            enter_room(player=player, autopilot=True, mercenary=True)

    @rule(seed=st.integers(0, 2**32))
    def act(self, seed):
        """Try moves until one is carried out."""
        dice = random.Random(f"{SEED} {seed} {self.done.total()}")
        before = contents()
        for move in self.candidates(dice):
            if self.attempt(move, dice, before):
                self.done[move] += 1
                self.succeeded[move] += 1
                break
        if self.done.total() == STEPS - 1:
            self.check_replays_and_pages()

    def candidates(self, dice):
        """By weight, with a push for what has not happened yet, so that a short run reaches every kind."""
        if (way_on := moves.WAY_ON.get(current_season().status)) and dice.random() < 0.4:
            yield way_on
        weights = {move: weight * (1 if self.done[move] else 6) for move, weight in moves.MOVES.items()}
        if self.done.total() > STEPS * 0.6 and not self.done[moves.end_season]:
            yield moves.end_season
        while True:
            yield from dice.choices(list(weights), list(weights.values()))

    def attempt(self, move, dice, before):
        for _ in range(TRIES):
            try:
                call = move(dice)
            except moves.NothingToActOn:
                continue
            described = f"{move.__name__} {getattr(call, 'keywords', '')}"[:300]
            try:
                call()
            except Refusal as refusal:
                assert refusal.code
                assert "%(" not in str(refusal)
                assert not changed_tables(before, contents()), f"{described} was refused, but changed something"
                self.refused[move] += 1
            except Exception:
                note(described)
                raise
            else:
                note(described)
                return True
        return False

    @invariant()
    def the_audit_holds(self):
        assert audit_site() == []

    @invariant()
    def a_living_clan_has_one_founder(self):
        founders = Counter(Player.objects.filter(role="founder").values_list("clan", flat=True))
        assert founders == Counter(moves.living_clans().values_list("pk", flat=True))
        assert not Player.objects.filter(clan__dissolved_at__isnull=False)

    @invariant()
    def a_closed_account_plays_no_part(self):
        gone = {"player__is_active": False}
        assert not Player.objects.filter(is_active=False, clan__isnull=False)
        assert not moves.now_playing(RoomEntry, **gone)
        assert not Order.objects.filter(status="open", **gone)
        assert not ScheduledAttack.objects.filter(status="scheduled", **gone)
        assert not Seat.objects.filter(
            autopilot=False, battle__status="running", battle__refereed=False, battle__outcome=None, **gone
        )

    @invariant()
    def a_season_under_way_is_in_order(self):
        season = current_season()
        if not season.under_way:
            return
        assert Job.objects.filter(kind="turn", object_id=season.pk).exists() == (season.status == "running")
        assert not moves.now_playing(Planet, battle_id=None, clan__dissolved_at__isnull=False)
        assert not moves.now_playing(Fleet, clan=None)
        in_force = moves.now_playing(Treaty, status__in=["active", "ending"])
        pairs = Counter((frozenset(treaty.clan_ids), treaty.kind == "research") for treaty in in_force)
        assert max(pairs.values(), default=1) == 1, "two clans have two of ceasefire, alliance and war"

    @invariant()
    def an_ended_season_never_changes(self):
        for season in Season.objects.filter(status="ended"):
            # Clans still change between seasons, and their news is filed under the last one.
            rows = contents(season=season, without=["core.Event", "core.World", "battles.RoomEntry"])
            assert not changed_tables(self.history.setdefault(season.pk, rows), rows)
            assert Victory.objects.filter(season=season).count() == 1

    def check_replays_and_pages(self):
        assert audit_site(replays=True) == []
        addresses = [reverse(name) for name in ("galaxy", "market", "attacks", "room", "diplomacy", "standings")]
        for name, model in (("planet", Planet), ("battle", Battle), ("clan", Clan), ("player", Player)):
            for pk in model.objects.order_by("pk").values_list("pk", flat=True)[: 2 if ROUNDS == 1 else 40]:
                addresses += [reverse(name, args=[pk]), reverse(f"api-{name}", args=[pk])]
        client = page_client(Player.objects.filter(is_active=True).order_by("clan").last())
        for address in addresses:
            assert client.get(address, follow=True).status_code == 200, address


@pytest.mark.standalone
@pytest.mark.timeout(300 * ROUNDS)
def test_the_audit_holds_whatever_happens(time):
    choices = settings(
        max_examples=2 * ROUNDS,
        stateful_step_count=STEPS,
        derandomize=False,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    succeeded, refused = RandomSeason.succeeded, RandomSeason.refused
    for seed in range(SEED, SEED + MOST_RUNS):
        run_state_machine_as_test(seeded(seed)(RandomSeason), settings=choices)
        if succeeded.keys() >= moves.MOVES.keys():
            break
    assert [move.__name__ for move in moves.MOVES if not succeeded[move]] == []
    assert succeeded.total() > refused.total() > 0
