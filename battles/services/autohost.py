"""Starting a turn's battles."""

from collections.abc import Mapping
from datetime import timedelta
from functools import cache

from django.db.models import OuterRef

from battles import events
from battles.engine import SIDES
from battles.matches.services.opening import begin_matches, open_hosted_match
from battles.models import Battle, RoomEntry, Seat, WaitReason
from battles.rules.autohost import plan_battles
from battles.rules.autohost_input import AutohostInput
from battles.rules.rewards import gift_percent
from battles.rules.seating import Pick
from battles.selectors.drafts import Draft, DraftedTurn, draft_battles
from battles.selectors.room import read_autohost_input
from battles.selectors.setups import SetupBuilder
from battles.services.closing import announce
from battles.services.room import tidy_room
from battles.services.unattended import set_timers
from campaign.models import Planet
from campaign.rules.control import clan_totals, lead
from campaign.selectors.influence import stakes_by_planet
from campaign.services.attacks import take_due_attacks
from clans.models import Clan
from clans.services.presence import present_since
from core import clock
from core.chance import derive_seed
from core.events import record
from core.fast_queries.rows import insert_rows
from core.models import Season


def start_battles(season: Season, drafted: DraftedTurn | None = None) -> list[Battle]:
    """What was `drafted` saves time, and changes nothing."""
    due = take_due_attacks(season)
    if season.rules.players_line_up:
        matches, pairing = begin_matches(season)
        _explain_waiting(season, pairing.wait_reasons)
        return matches
    tidy_room(season, {attack.player_id for attack in due})
    setup_builder = SetupBuilder(season)
    inputs = read_autohost_input(season, season.turn, due, setup_builder.relations, setup_builder.effects)
    plan = drafted.plan if drafted and drafted.inputs == inputs else plan_battles(inputs)
    battles = []
    if plan.picks:
        battles = _Opening(setup_builder, inputs, draft_battles(setup_builder, plan.picks, drafted)).open_all()
    _explain_waiting(season, plan.wait_reasons)
    return battles


class _Opening:
    """Turns drafts into rows, reading what they need once for all of them."""

    def __init__(self, setup_builder: SetupBuilder, inputs: AutohostInput, drafts: list[Draft]) -> None:
        self.season, self.inputs, self.drafts = setup_builder.season, inputs, drafts
        self.stakes = stakes_by_planet(self.season, [draft.planet.pk for draft in drafts])
        self.technologies = cache(lambda clan: len(setup_builder.technologies.available(clan)))
        self.clans = Clan.objects.only("name").in_bulk({draft.pick.teams.attackers[0].clan for draft in drafts})
        seated = Seat.objects.filter(engaged=True, battle__season=self.season, battle__season_turn=self.season.turn)
        self.room = RoomEntry.objects.filter(season=self.season, player__in=seated.values("player"))
        commanding = RoomEntry.objects.filter(season=self.season, autopilot=False, player__is_ai=False)
        present = commanding.filter(player__last_seen_at__gt=present_since())
        self.in_person = set(present.values_list("player", flat=True))

    def open_all(self) -> list[Battle]:
        insert_rows(battles := [self._battle(draft) for draft in self.drafts])
        opened = [(battle, self._seats(battle, it.pick)) for battle, it in zip(battles, self.drafts, strict=True)]
        insert_rows([seat for _, seats in opened for seat in seats])
        running = Battle.objects.filter(planet=OuterRef("pk"), status=Battle.Status.RUNNING)
        Planet.objects.filter(pk__in=[it.planet.pk for it in self.drafts]).update(battle_id=running.values("pk"))
        for (battle, seats), draft in zip(opened, self.drafts, strict=True):
            draft.planet.battle_id = battle.pk
            if battle.refereed:
                open_hosted_match(self.season, battle, seats)
            invasion = battle.kind == Battle.Kind.INVASION
            announce(events.INVASION_BEGAN if invasion else events.INSURGENCY_BEGAN, battle, seats)
        set_timers(opened)
        self.room.update(waiting_since=clock.now())
        self.room.filter(for_attack=True).delete()
        return battles

    def _battle(self, draft: Draft) -> Battle:
        season, rules, (pick, planet, setup_document) = self.season, self.season.rules, draft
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
            attacking_clan=self.clans.get(pick.teams.attackers[0].clan),
            controlling_clan_id=planet.clan_id,
            owner_id=planet.owner_id,
            reasons=pick.teams.reasons,
            ruleset_id=season.ruleset_id,
            map_document=planet.map_document,
            setup_document=setup_document,
            seed=derive_seed(season.seed, "battle", season.turn, planet.number),
            deadline=clock.now() + timedelta(minutes=minutes),
        )

    def _seats(self, battle: Battle, pick: Pick) -> list[Seat]:
        planet = pick.target.planet
        leader, margin = lead(clan_totals(self.stakes[planet]))
        seats = []
        for side, team in zip(SIDES, (pick.teams.attackers, pick.teams.defenders), strict=True):
            for fighter in team:
                seat = Seat(
                    battle_id=battle.pk,
                    player_id=fighter.player,
                    side=side,
                    engaged=True,
                    autopilot=not (fighter.player in self.in_person or battle.refereed),
                    clan_id=fighter.clan,
                    rating=fighter.rating,
                    ships=self.inputs.fleets.get(planet, {}).get(fighter.player, 0),
                    technologies=self.technologies(fighter.clan),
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
