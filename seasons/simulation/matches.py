"""AI players behaving as people do in a season of matches: they attack, sign up, agree on times, and fail to."""

import heapq
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import count
from math import ceil
from random import Random

from battles.matches.models import Match, Result, Stage, other_side
from battles.matches.selectors.pairing import open_matches_by_player
from battles.matches.services import line_ups, reports, times
from battles.matches.services.game_servers import issue_server_token, report_from_server
from battles.models import Battle, Seat, Side
from battles.rules.rewards import expectation
from campaign.services.ships import send_ships
from clans.models import Player
from core.actions.current_season import require_season
from core.actions.jobs import run_due_jobs
from core.actions.refusals import Refusal, refusal_of
from core.chance import stream
from core.clock import ManualClock
from core.models import Job, Season
from seasons.ai.ai_clan import AiClan
from seasons.ai.board import Board
from seasons.ai.fleets import desire, targets_in_reach
from seasons.ai.play import strategists

# Assumptions about people, and no rules of the game: the chance of each.
ATTACKS_AT_A_TURN = 0.6
DEFENDS_OWN_PLANET, DEFENDS_NEUTRAL_PLANET = 0.95, 0.75
FAILS_TO_SHOW, DRAWS, CONFIRMS = 0.05, 0.05, 0.8


class MatchPlayers:
    """Takes each match through the real services. A step that the world has overtaken is refused, and dropped."""

    def __init__(self, time: ManualClock, season: Season) -> None:
        self.time, self.rules = time, season.rules
        self.server = None if self.rules.players_report else issue_server_token(name="simulator")[0]
        self._steps: list[tuple[datetime, int, Callable[[], object]]] = []
        self._order = count()

    def play_until_the_turn(self, season: Season) -> None:
        assert season.next_turn_at
        new = Match.objects.filter(battle__season=season, battle__season_turn=season.turn).order_by("pk")
        for battle, planet in new.values_list("pk", "battle__planet__number"):
            self._plan(0.1, self._line_up, battle, stream(season.seed, "match", season.turn, planet))
        while (moment := self._next_moment()) and moment < season.next_turn_at:
            self.time.time = max(moment, self.time.time)
            run_due_jobs()
            while self._steps and self._steps[0][0] <= moment:
                with suppress(Refusal):
                    heapq.heappop(self._steps)[2]()
        if self.rules.players_line_up and (season := require_season()).under_way:
            _send_ships(season)

    def _next_moment(self) -> datetime | None:
        job = Job.objects.filter(set_aside=False).order_by("due_at").values_list("due_at", flat=True).first()
        return min(filter(None, [job, *(step[0] for step in self._steps[:1])]), default=None)

    def _plan(self, share: float, step: Callable[[Match, Random], None], battle: int, chance: Random) -> None:
        """After this share of the time that is left of the match's stage."""
        left = Battle.objects.get(pk=battle).deadline - self.time.time
        self._at(self.time.time + left * share, step, battle, chance)

    def _at(self, moment: datetime, step: Callable[[Match, Random], None], battle: int, chance: Random) -> None:
        heapq.heappush(self._steps, (moment, next(self._order), lambda: step(Match.objects.get(pk=battle), chance)))

    def _line_up(self, match: Match, chance: Random) -> None:
        if match.stage == Stage.LINE_UP:
            _sign_up(match, chance)
        match = Match.objects.get(pk=match.pk)
        if match.stage == Stage.LINE_UP:
            self._at(match.battle.deadline + timedelta(minutes=1), self._agree, match.pk, chance)
        else:
            self._agree(match, chance)

    def _agree(self, match: Match, chance: Random) -> None:
        if match.stage != Stage.TO_PLAY or not match.team(Side.ATTACKER):
            return
        at = self.time.time + (match.battle.deadline - self.time.time) * chance.uniform(0.1, 0.5)
        proposal = times.propose_time(player=match.team(Side.ATTACKER)[0].player, battle=match.battle, at=at)
        for seat in match.team(Side.DEFENDER)[:1]:
            times.accept_time(player=seat.player, battle=match.battle, proposal_id=proposal.pk)
        self._at(at, self._play, match.pk, chance)

    def _play(self, match: Match, chance: Random) -> None:
        teams = {side: team for side in Side.values if (team := match.team(side))}
        present = [team for team in teams.values() if chance.random() >= FAILS_TO_SHOW]
        for team in present if match.time else ():
            times.check_in(player=team[0].player, battle=match.battle)
        if len(present) < len(teams):
            return
        winner = _winner(teams, chance)
        if self.server:
            report_from_server(server=self.server, battle=match.battle, winner=winner)
            return
        reporting = winner if winner in teams else Side.ATTACKER
        reports.report_result(player=teams[reporting][0].player, battle=match.battle, winner=winner)
        if chance.random() < CONFIRMS and (answering := teams.get(other_side(reporting))):
            reports.confirm_report(player=answering[0].player, battle=match.battle)


def matches_a_player_a_week(season: Season) -> float | None:
    """Those that were played, so without forfeits and call-offs."""
    weeks = (season.now - (season.started_at or season.now)) / timedelta(weeks=1)
    if not (season.rules.fought_elsewhere and weeks):
        return None
    played = Seat.objects.filter(battle__season=season, battle__status=Battle.Status.FINISHED, battle__walkover="")
    return round(played.count() / Player.objects.exclude(clan=None).count() / weeks, 2)


def _winner(teams: dict[str, list[Seat]], chance: Random) -> str:
    if chance.random() < DRAWS:
        return Result.DRAW
    attackers, defenders = ([seat.rating for seat in teams.get(side, [])] for side in Side.values)
    odds = expectation(attackers, defenders) if defenders else 1 / 2
    # A side that plays short is that much weaker.
    strength, opposition = odds * len(attackers), (1 - odds) * (len(defenders) or len(attackers))
    return Result.ATTACKER if chance.random() < strength / (strength + opposition) else Result.DEFENDER


def _sign_up(match: Match, chance: Random) -> None:
    """Those with fewest matches so far go first."""
    playing = strategists(require_season()).values("clan")
    battle, people = match.battle, list(Player.objects.filter(clan__in=playing).order_by("pk"))
    played = Counter(Seat.objects.filter(battle__season=battle.season_id).values_list("player", flat=True))
    chance.shuffle(people)
    people.sort(key=lambda player: played[player.pk])
    rivals = [player.clan_id for player in people if player.clan_id != battle.attacking_clan_id]
    willing = DEFENDS_OWN_PLANET if battle.controlling_clan_id else DEFENDS_NEUTRAL_PLANET
    defending = [battle.controlling_clan_id] if battle.controlling_clan_id else list(dict.fromkeys(rivals))
    for side, clans in (
        (Side.ATTACKER, [battle.attacking_clan_id]),
        (Side.DEFENDER, defending if chance.random() < willing else []),
    ):
        missing = match.team_size - len(match.team(side))
        for player in (player for clan in clans for player in people if player.clan_id == clan):
            if missing and not refusal_of(line_ups.sign_up, player=player, battle=battle, side=side):
                missing -= 1


def _send_ships(season: Season) -> None:
    """An AI clan makes one attack a turn. People make as many as they have players with time and ships for."""
    busy = open_matches_by_player(season.pk)
    for strategist in strategists(season).order_by("clan__name_key"):
        ai_clan = AiClan(Board(season), strategist.clan)
        chance = stream(season.seed, "attackers", season.turn, strategist.clan.name_key)
        free = [wallet for wallet in ai_clan.wallets if wallet.ships and not busy[wallet.player_id]]
        attackers = [wallet for wallet in free if chance.random() < ATTACKS_AT_A_TURN]
        targets = sorted(targets_in_reach(ai_clan), key=lambda planet: -desire(ai_clan, planet))
        if not ai_clan.planets:
            targets = targets[:2]
        size = min(max(season.rules.matches.team_sizes), ceil(len(attackers) / max(1, len(targets))))
        for wallet, planet in zip(attackers, (planet for planet in targets for _seat in range(size)), strict=False):
            ai_clan.attempt(send_ships, player=wallet.player, planet=planet, ships=wallet.ships)
