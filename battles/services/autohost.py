"""Starting a turn's battles."""

from collections.abc import Mapping
from datetime import timedelta

from battles import events
from battles.engine import SIDES
from battles.matches.services.opening import begin_matches, open_hosted_match
from battles.models import Battle, RoomEntry, Seat, WaitReason
from battles.rules.autohost import plan_battles
from battles.rules.autohost_input import AutohostInput
from battles.rules.balancer import commanders
from battles.rules.rewards import gift_percent
from battles.rules.seating import Pick
from battles.selectors.room import read_autohost_input
from battles.selectors.setups import SetupBuilder
from battles.services.closing import announce
from battles.services.fighting import set_timer
from battles.services.room import tidy_room
from campaign.models import Planet
from campaign.rules.control import clan_totals, lead
from campaign.selectors.influence import stakes_by_planet
from campaign.services.attacks import take_due_attacks
from clans.services.presence import is_present
from core import clock
from core.chance import derive_seed
from core.events import record
from core.fast_queries.rows import insert_rows, save_fields
from core.models import Season


def start_battles(season: Season) -> list[Battle]:
    due = take_due_attacks(season)
    if season.rules.players_line_up:
        matches, pairing = begin_matches(season)
        _explain_waiting(season, pairing.wait_reasons)
        return matches
    tidy_room(season, {attack.player_id for attack in due})
    setup_builder = SetupBuilder(season)
    inputs = read_autohost_input(season, season.turn, due, setup_builder.relations, setup_builder.effects)
    plan = plan_battles(inputs)
    battles = _Opening(setup_builder, inputs, plan.picks).open_all() if plan.picks else []
    _explain_waiting(season, plan.wait_reasons)
    return battles


class _Opening:
    """Turns picks into rows, reading what they need once for all of them."""

    def __init__(self, setup_builder: SetupBuilder, inputs: AutohostInput, picks: list[Pick]) -> None:
        self.setup_builder, self.season, self.inputs, self.picks = setup_builder, setup_builder.season, inputs, picks
        planet_ids = [pick.target.planet for pick in picks]
        self.planets = Planet.objects.select_related("owner").prefetch_related("structures").in_bulk(planet_ids)
        self.stakes = stakes_by_planet(self.season, planet_ids)
        players = [fighter.player for pick in picks for fighter in pick.fighters]
        self.room = RoomEntry.objects.filter(season=self.season, player_id__in=players)
        self.entries = {entry.player_id: entry for entry in self.room.select_related("player__clan")}

    def open_all(self) -> list[Battle]:
        battles = Battle.objects.bulk_create(self._battle(pick) for pick in self.picks)
        seating = [self._seats(battle, pick) for battle, pick in zip(battles, self.picks, strict=True)]
        insert_rows([seat for seats in seating for seat in seats])
        for battle, seats in zip(battles, seating, strict=True):
            planet = self.planets[battle.planet_id or 0]
            planet.battle_id = battle.pk
            save_fields(planet, "battle_id")
            if battle.refereed:
                open_hosted_match(self.season, battle, seats)
            invasion = battle.kind == Battle.Kind.INVASION
            announce(events.INVASION_BEGAN if invasion else events.INSURGENCY_BEGAN, battle, seats)
            set_timer(battle, seats)
        self.room.update(waiting_since=clock.now())
        if any(entry.for_attack for entry in self.entries.values()):
            self.room.filter(for_attack=True).delete()
        return battles

    def _battle(self, pick: Pick) -> Battle:
        season, rules, planet = self.season, self.season.rules, self.planets[pick.target.planet]
        teams = (pick.teams.attackers, pick.teams.defenders)
        seated = [
            self.setup_builder.commander(self.entries[fighter.player].player, side)
            for side, team in zip(SIDES, teams, strict=True)
            for fighter in commanders(team, max(map(len, teams)))
        ]
        unmanned = Battle.Opposition.CHICKENS if planet.chickens else Battle.Opposition.MILITIA
        minutes = rules.minutes_to_play if rules.fought_elsewhere else rules.battle.deadline_minutes
        return Battle(
            season=season,
            planet=planet,
            season_turn=season.turn,
            name=planet.name,
            kind=Battle.Kind.INSURGENCY if pick.insurgency else Battle.Kind.INVASION,
            opposition=Battle.Opposition.PLAYERS if pick.teams.defenders else unmanned,
            refereed=rules.autohost.referee,
            attacking_clan=self.entries[pick.teams.attackers[0].player].player.clan,
            controlling_clan_id=planet.clan_id,
            owner_id=planet.owner_id,
            reasons=pick.teams.reasons,
            ruleset_id=season.ruleset_id,
            map_document=planet.map_document,
            setup_document=self.setup_builder.planned_setup(planet, seated).model_dump(mode="json"),
            seed=derive_seed(season.seed, "battle", season.turn, planet.number),
            deadline=clock.now() + timedelta(minutes=minutes),
        )

    def _seats(self, battle: Battle, pick: Pick) -> list[Seat]:
        planet = pick.target.planet
        leader, margin = lead(clan_totals(self.stakes[planet]))
        seats = []
        for side, team in zip(SIDES, (pick.teams.attackers, pick.teams.defenders), strict=True):
            for fighter in team:
                entry = self.entries[fighter.player]
                in_person = not (entry.autopilot or entry.player.is_ai) and is_present(entry.player)
                seat = Seat(
                    battle=battle,
                    player_id=fighter.player,
                    side=side,
                    engaged=True,
                    autopilot=not (in_person or battle.refereed),
                    clan_id=fighter.clan,
                    rating=fighter.rating,
                    ships=self.inputs.fleets.get(planet, {}).get(fighter.player, 0),
                    technologies=len(self.setup_builder.technologies.available(fighter.clan)),
                    lead=margin if fighter.clan == leader else 0,
                    gift_percent=gift_percent(
                        self.season.rules.influence, self.inputs.relations, fighter.clan, pick.target.clan
                    ),
                )
                seats.append(seat)
        return seats


def _explain_waiting(season: Season, wait_reasons: Mapping[tuple[int, int], str]) -> None:
    """Tell each player why their ships got no battle, unless the last turn gave the same reason."""
    rows = WaitReason.objects.filter(season=season).values_list("pk", "planet_id", "player_id", "cause")
    told = {(planet, player, cause): pk for pk, planet, player, cause in rows}
    present = {(planet, player, str(cause)) for (planet, player), cause in wait_reasons.items()}
    if outdated := [pk for wait_reason, pk in told.items() if wait_reason not in present]:
        WaitReason.objects.filter(pk__in=outdated).delete()
    if news := sorted(present - told.keys()):
        planets = Planet.objects.only("name").in_bulk({planet for planet, _, _ in news})
        WaitReason.objects.bulk_create(
            WaitReason(season=season, planet_id=planet, player_id=player, cause=cause) for planet, player, cause in news
        )
        for planet, player, cause in news:
            record(events.WAIT_REASONS[cause], to_player=player, planet=planets[planet])
