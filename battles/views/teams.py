"""Who commands in a battle."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from battles.engine import SIDES
from battles.models import Battle, Seat
from battles.views.words import LEVELS, side_names
from clans.models import Clan
from core.text.names import shown_name


@dataclass(frozen=True)
class Commander:
    index: int
    side: str
    name: str
    seat: Seat | None
    swarm: bool


@dataclass(frozen=True)
class Team:
    side: str
    name: str
    tone: str
    commanders: list[Commander]
    seats: list[Seat]

    @property
    def clans(self) -> list[Clan]:
        return list(dict.fromkeys(seat.clan for seat in self.seats if seat.clan))


def commanders_of(battle: Battle, seats: list[Seat]) -> list[Commander]:
    by_player = {seat.player_id: seat for seat in seats}
    commanders = []
    for index, each in enumerate(battle.setup_document["commanders"]):
        seat = by_player.get(each["player"])
        swarm = battle.opposition == Battle.Opposition.CHICKENS and each["side"] == "defender"
        if seat:
            name = shown_name(seat.player.username)
        elif swarm:
            name = str(LEVELS["chickens"].name)
        elif battle.is_practice:
            name = str(LEVELS[each["level"]].name)
        else:
            name = _garrison_name(battle) if battle.against_garrison else _("Militia")
        commanders.append(Commander(index, each["side"], name, seat, swarm))
    return commanders


def _garrison_name(battle: Battle) -> str:
    commander = battle.owner.commander_name if battle.owner else ""
    return _("%(commander)s (garrison)") % {"commander": commander} if commander else _("Garrison")


def teams_of(battle: Battle, seats: list[Seat], commanders: list[Commander]) -> list[Team]:
    names = side_names(battle)
    return [
        Team(
            side,
            names[side],
            "chicken" if side == "defender" and battle.opposition == Battle.Opposition.CHICKENS else side,
            [commander for commander in commanders if commander.side == side],
            [seat for seat in seats if seat.side == side],
        )
        for side in SIDES
    ]
