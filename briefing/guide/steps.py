"""A player's next step. Every page shows it, so it costs two or three queries, and one once the guide is hidden."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import JSONObject

from battles.events import WAIT_REASONS
from battles.models import Battle, RoomEntry, Seat, WaitReason
from briefing.models import GuideProgress
from campaign.models import Fleet, Planet, ScheduledAttack
from clans.models import Player
from core.fast_queries.cached_sql import cached_sql
from core.fast_queries.rows import read_row
from core.models import Season


class GuideStep(StrEnum):
    HOME = "home"
    CLAN = "clan"
    ATTACK = "attack"
    ROOM = "room"
    WAIT = "wait"
    BATTLE = "battle"
    RESULT = "result"
    PRACTICE = "practice"
    KEEP = "keep"
    BREAK = "break"
    DONE = "done"


SKIPPABLE = (
    GuideStep.HOME,
    GuideStep.CLAN,
    GuideStep.ATTACK,
    GuideStep.ROOM,
    GuideStep.RESULT,
    GuideStep.PRACTICE,
    GuideStep.KEEP,
)
# The marks of the guide's progress line.
STAGES = (
    (GuideStep.HOME, GuideStep.CLAN),
    (GuideStep.ATTACK,),
    (GuideStep.ROOM, GuideStep.WAIT, GuideStep.BATTLE),
    (GuideStep.RESULT,),
    (GuideStep.PRACTICE,),
    (GuideStep.KEEP, GuideStep.DONE),
)


@dataclass(frozen=True)
class Guidance:
    step: GuideStep
    target: Planet | None = None
    # For `WAIT` and `ROOM`: `id` and `name` of the planet where ships wait, and why they got no battle.
    fleet: dict[str, Any] | None = None
    wait_reason: str = ""
    # For `WAIT`: the turn of the player's first attack, while no ships of theirs are in orbit.
    attack_at: datetime | None = None
    # For `ATTACK`: `id` and `name` of a planet that the player owns.
    home: dict[str, Any] | None = None
    # For `BATTLE` and `RESULT`: the player's seat, as `_SEAT` names it.
    seat: dict[str, Any] | None = None

    @property
    def stage(self) -> int | None:
        return next((number for number, steps in enumerate(STAGES, 1) if self.step in steps), None)


class _Facts(NamedTuple):
    fleet: dict[str, Any] | None
    attack: dict[str, Any] | None
    attack_at: datetime | None
    home: dict[str, Any] | None
    wait_reason: str | None
    in_room: bool
    fighting: dict[str, Any] | None
    result: dict[str, Any] | None
    practised: bool


_SEAT = {
    "battle": "battle_id",
    "name": "battle__name",
    "planet": "battle__planet_id",
    "holder": "battle__planet__clan_id",
    "former_holder": "battle__controlling_clan_id",
    "winner": "battle__winner",
    "side": "side",
    "ships": "ships",
    "influence": "influence",
    "xp": "xp",
}


def guidance(season: Season | None, player: Player, ships: int) -> Guidance | None:
    """`ships` are those in the player's hangar."""
    progress = read_row(GuideProgress, player_id=player.pk) or GuideProgress()
    if progress.hidden:
        return None
    facts = _Facts(*_facts(season.pk if season else 0, player.pk)[0])
    if season and season.rules.fought_elsewhere:
        facts = facts._replace(practised=True, in_room=facts.in_room or season.rules.players_line_up)
    if season is None or season.status != Season.Status.RUNNING:
        return _between_seasons(season, player, progress, facts)
    may_settle = player.is_guest and player.role in ("", Player.Role.FOUNDER) and progress.settled_in_id != season.pk
    if may_settle and season.rules.clans.founding and GuideStep.HOME not in progress.passed:
        return Guidance(GuideStep.HOME)
    if player.clan_id is None and GuideStep.CLAN not in progress.passed:
        return Guidance(GuideStep.CLAN)
    if GuideStep.RESULT not in progress.passed and (step := _towards_a_result(season, player, ships, progress, facts)):
        return step
    return Guidance(_afterwards(player, progress, facts) or GuideStep.DONE)


def _towards_a_result(
    season: Season, player: Player, ships: int, progress: GuideProgress, facts: _Facts
) -> Guidance | None:
    """A battle that the autohost drafted the player for is their result only if they have no ships to send."""
    fleet, fighting, result = facts.fleet or facts.attack, facts.fighting, facts.result
    could_attack = player.clan_id is not None and ships > 0 and GuideStep.ATTACK not in progress.passed
    if result and (result["ships"] or not (fleet or could_attack)):
        return Guidance(GuideStep.RESULT, seat=result)
    if fighting and (fleet or not could_attack):
        return Guidance(GuideStep.BATTLE, seat=fighting)
    if could_attack and not fleet:
        target = progress.target
        suitable = target and target.season_id == season.pk and target.clan_id != player.clan_id
        return Guidance(GuideStep.ATTACK, target=target if suitable else None, home=facts.home)
    if facts.in_room or facts.attack:
        # The cause is the last turn's, and the player may have entered the room since.
        if fleet and facts.wait_reason and facts.wait_reason != "not_in_room":
            return Guidance(
                GuideStep.WAIT,
                fleet=fleet,
                wait_reason=WAIT_REASONS[facts.wait_reason].sentence % {"planet": fleet["name"]},
            )
        return Guidance(GuideStep.WAIT, fleet=fleet, attack_at=None if facts.fleet else facts.attack_at)
    return None if GuideStep.ROOM in progress.passed else Guidance(GuideStep.ROOM, fleet=fleet)


def _between_seasons(season: Season | None, player: Player, progress: GuideProgress, facts: _Facts) -> Guidance:
    paused = season is not None and season.status == Season.Status.PAUSED
    if player.clan_id is None and not (player.is_guest or paused or GuideStep.CLAN in progress.passed):
        return Guidance(GuideStep.CLAN)
    return Guidance(_afterwards(player, progress, facts) or GuideStep.BREAK)


def _afterwards(player: Player, progress: GuideProgress, facts: _Facts) -> GuideStep | None:
    if not (facts.practised or GuideStep.PRACTICE in progress.passed):
        return GuideStep.PRACTICE
    return GuideStep.KEEP if player.is_guest and GuideStep.KEEP not in progress.passed else None


@cached_sql
def _facts(season_id: int, player_id: int) -> QuerySet[Any, Any]:
    mine = {"season": season_id, "player": OuterRef("pk")}
    seats, place = Seat.objects.filter(player=OuterRef("pk")), {"id": "planet_id", "name": "planet__name"}
    fought = seats.filter(battle__season=season_id, battle__status=Battle.Status.FINISHED)
    coming = (ScheduledAttack.Status.SCHEDULED, ScheduledAttack.Status.LAUNCHED)
    attacks = ScheduledAttack.objects.filter(**mine, status__in=coming).order_by("at")
    owned = Planet.objects.filter(season=season_id, owner=OuterRef("pk")).order_by("number")
    return Player.objects.filter(pk=player_id).values_list(
        _first(Fleet.objects.filter(**mine, ships__gt=0).order_by("pk"), place),
        _first(attacks, place),
        Subquery(attacks.values("at")[:1]),
        _first(owned, {"id": "pk", "name": "name"}),
        Subquery(WaitReason.objects.filter(**mine).order_by("pk").values("cause")[:1]),
        Exists(RoomEntry.objects.filter(**mine)),
        _first(seats.filter(battle__season=season_id, battle__status=Battle.Status.RUNNING), _SEAT),
        _first(fought.order_by("-ships", "pk"), _SEAT),
        Exists(seats.filter(battle__guided=True, battle__owner=player_id)),
    )


def _first(rows: QuerySet[Any], columns: dict[str, str]) -> Subquery:
    return Subquery(rows.values_list(JSONObject(**columns))[:1])
