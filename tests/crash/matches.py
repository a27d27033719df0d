"""Matches in another game beside the lane battles: two players and a referee, who keeps changing their mind."""

import random
import threading
import traceback
from dataclasses import dataclass
from itertools import count

from accounts.services.tokens import issue_token
from campaign.models import Planet
from core.actions.current_season import require_season
from tests.crash.clients import PAUSE_SECONDS, Action
from tests.crash.link import AbandonedError, Link
from tests.matches.support import league_match, make_referee
from tests.support.world import make_clan, make_player

PLAYED = 4
RESULTS = ("attacker", "defender", "draw")


@dataclass(frozen=True)
class Fixtures:
    """`people` are the ids and tokens of the attacker, the defender and the referee."""

    people: list
    played: list
    sent: list


class _World:
    season = property(lambda self: require_season())


def set_fixtures():
    """Begin matches on planets that are nobody's home. Nobody defends the last, which a timer must decide."""
    attacker, defender = (make_player(name, make_clan(name)) for name in ("raider", "warden"))
    free = Planet.objects.filter(clan=None, artefact=False).exclude(structures__kind="defences").order_by("-number")
    planets = list(free[: PLAYED + 1])
    played = [league_match(_World(), attacker, planet, open_matches=PLAYED + 1).pk for planet in planets[:PLAYED]]
    league_match(_World(), attacker, planets[-1], open_matches=PLAYED + 1, line_up_minutes=1)
    people = [(player.pk, issue_token(player=player)[1]) for player in (attacker, defender, make_referee())]
    return Fixtures(people, played, [Action("send", attacker.pk, (planet.pk, 1)) for planet in planets])


class MatchClient(threading.Thread):
    def __init__(self, fixtures, ports, record, seed):
        super().__init__(daemon=True)
        self.fixtures, self.record, self.chance = fixtures, record, random.Random(f"{seed} matches")
        self.attacker, self.defender, self.referee = (
            (player, Link(ports, token, record, self.chance)) for player, token in fixtures.people
        )
        self.numbers = count()
        record.acknowledged.extend(fixtures.sent)

    def run(self):
        try:
            for place, battle in enumerate(self.fixtures.played):
                self.play(battle, disputed=place % 2)
            while not self.record.finishing.wait(self.chance.uniform(0, 10 * PAUSE_SECONDS)):
                self.rule(self.chance.choice(self.fixtures.played))
        except AbandonedError:
            pass
        except Exception:
            self.record.problems.append(f"the matches' client failed: {traceback.format_exc()}")

    def play(self, battle, disputed):
        self.post(self.defender, battle, "line-up", {})
        self.post(self.attacker, battle, "report", {"winner": "attacker"}, "report")
        if disputed:
            self.post(self.defender, battle, "dispute", {"reason": "No"}, "report")
            self.rule(battle)
        else:
            self.post(self.defender, battle, "confirm", {})

    def rule(self, battle):
        ruling = {"winner": self.chance.choice(RESULTS), "reason": f"Look {next(self.numbers)}"}
        self.post(self.referee, battle, "ruling", ruling, "ruling")

    def post(self, person, battle, route, body, kind=None):
        player, link = person
        if link.post(f"battles/{battle}/{route}/", body) is None:
            self.record.problems.append(f"{route} was refused for match {battle}")
        elif kind:
            self.record.acknowledged.append(Action(kind, player, (battle,)))
