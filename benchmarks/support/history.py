"""A past for a populated season, written by PostgreSQL itself. Each player has as much of it on a site of any size."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection, models, transaction

from battles.models import Battle, Seat
from benchmarks.support.population import Size, fill_room, populate
from campaign.models import ControlChange, Fleet, LedgerEntry, Standing
from clans.models import Post
from core.actions.jobs import run_due_jobs
from core.models import Event, EventTag, Season
from market.models import Order, Trade
from seasons.turns import run_turn_now

TURNS = 200
SAMPLE_PLAYERS = 20
SEATS_IN_A_BATTLE = 4
ROWS_FOR_A_PLAYER = {LedgerEntry: 500, Event: 50, Order: 50, Trade: 50, Battle: 10, ControlChange: 5, Post: 5}


def busy_site(size: Size) -> Season:
    """At turn 200, with everybody in the battle room. The battles of one real turn are the models for the rest."""
    season = populate(size)
    analyse()
    fill_room(season, SAMPLE_PLAYERS)
    run_turn_now()
    run_due_jobs()
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # Skips the checks of foreign keys.
        cursor.execute("SET LOCAL maintenance_work_mem = '256MB'")
        _Past(season, size).write()
    Season.objects.update(turn=TURNS)
    Fleet.objects.update(arrived_turn=TURNS)
    fill_room(season)
    analyse()
    return Season.objects.get()


def analyse() -> None:
    """What autovacuum would have done by now."""
    with connection.cursor() as cursor:
        cursor.execute("SET default_statistics_target = 20")
        cursor.execute("VACUUM ANALYZE")


class _Past:
    """Each column is an SQL expression of `n`, the row's number."""

    def __init__(self, season: Season, size: Size) -> None:
        self.season, self.size = season, size
        self.player, self.other = (f"1 + mod(n + {offset}, {size.players})" for offset in (0, 1))
        self.clan, self.rival = (f"1 + mod(n + {offset}, {size.clans})" for offset in (0, 1))
        self.planet = f"1 + mod(n + n / {size.players}, {size.planets})"

    def write(self) -> None:
        season, player, planet, clan = self.season, self.player, self.planet, self.clan
        paid, treasury = f"mod(n / {self.size.players}, 2) = 0", f"mod(n / {self.size.players}, 50) = 1"
        self._spread(
            LedgerEntry(season=season, asset="credits", amount=25),
            source_kind=f"CASE WHEN {paid} THEN 'galaxy' ELSE 'player' END",
            source_id=f"CASE WHEN {paid} THEN 0 ELSE {player} END",
            target_kind=f"CASE WHEN {paid} THEN 'player' WHEN {treasury} THEN 'treasury' ELSE 'locals' END",
            target_id=f"CASE WHEN {paid} THEN {player} WHEN {treasury} THEN {clan} ELSE 0 END",
            reason=f"CASE WHEN {paid} THEN 'income' WHEN {treasury} THEN 'deposit' ELSE 'trade' END",
            planet_id=planet,
        )
        lot = {"season": season, "quantity": 5, "price": 20}
        self._spread(
            Order(side="buy", filled=5, remaining=0, status="filled", **lot), player_id=player, planet_id=planet
        )
        self._spread(Trade(**lot), buyer_id=player, seller_id=self.other, planet_id=planet, price="15 + mod(n, 11)")
        self._spread(ControlChange(season=season, cause="battle"), planet_id=planet, clan_id=clan, owner_id=player)
        self._spread(Post(text="Meet at the **wormhole**."), clan_id=clan, author_id=player)
        standing = Standing(season=season, influence=4000, credits=9000, income=40)
        turn = f"2 + n / {self.size.clans}"
        _repeat(standing, (TURNS - 1) * self.size.clans, turn=turn, clan_id=clan, planets="3 + mod(n, 7)")
        self._battles()
        self._events()

    def _battles(self) -> None:
        last, seat = Battle.objects.latest("pk"), Seat.objects.earliest("pk")
        count = self._spread(
            seat.battle, planet_id=self.planet, attacking_clan_id=self.clan, controlling_clan_id=self.rival
        )
        _repeat(
            seat,
            count * SEATS_IN_A_BATTLE,
            battle_id=f"{last.pk} + 1 + n / {SEATS_IN_A_BATTLE}",
            player_id=self.player,
            clan_id=self.clan,
            side="CASE mod(n, 2) WHEN 0 THEN 'attacker' ELSE 'defender' END",
        )

    def _events(self) -> None:
        last, private = Event.objects.latest("pk"), f"mod(n / {self.size.players}, 5) = 0"
        count = self._spread(
            Event.objects.filter(tags__kind="battle").latest("pk"),
            audience=f"CASE WHEN {private} THEN 'player' ELSE 'public' END",
            audience_id=f"CASE WHEN {private} THEN {self.player} ELSE 0 END",
        )
        for kind, subject in (("planet", self.planet), ("clan", self.clan), ("player", self.player)):
            _repeat(EventTag(kind=kind), count, event_id=f"{last.pk} + 1 + n", object_id=subject)

    def _spread(self, row: models.Model, **columns: str) -> int:
        """Every player's share of such rows, spread over the turns and the past week. Returns how many."""
        count = ROWS_FOR_A_PLAYER[type(row)] * self.size.players
        turn = f"1 + n * {TURNS} / {count}"
        time = f"now() - ({count} - n) * interval '{timedelta(weeks=1).total_seconds() / count} seconds'"
        times = {"season_turn" if isinstance(row, Battle) else "turn": turn, "created_at": time, "started_at": time}
        with _without_indexes(type(row)):
            _repeat(row, count, **times | columns)
        return count


def _repeat(row: models.Model, count: int, **columns: str) -> None:
    """Insert `count` copies of the row, but for those of its columns that are given."""
    fields = [field for field in row._meta.concrete_fields if not field.primary_key]
    names = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    values = ", ".join(columns.get(field.column, f"%s::{field.db_type(connection)}") for field in fields)
    copied = [field for field in fields if field.column not in columns]
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {row._meta.db_table} ({names}) SELECT {values} FROM generate_series(0, {count - 1}) n",
            [field.get_db_prep_save(getattr(row, field.attname), connection) for field in copied],
        )


@contextmanager
def _without_indexes(model: type[models.Model]) -> Iterator[None]:
    """Building an index afterwards is several times as quick as keeping it up."""
    with connection.cursor() as cursor:
        plain = "SELECT indexname, indexdef FROM pg_indexes WHERE tablename = %s AND indexdef !~ 'UNIQUE'"
        cursor.execute(plain, [model._meta.db_table])
        indexes = cursor.fetchall()
        for name, _ in indexes:
            cursor.execute(f"DROP INDEX {name}")
        yield
        for _, definition in indexes:
            cursor.execute(definition)
