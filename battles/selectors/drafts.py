"""The set-ups of a turn's battles. A large turn drafts them before the gate, and keeps those that still hold."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from battles.engine import SIDES
from battles.rules.autohost import Plan, plan_battles
from battles.rules.autohost_input import AutohostInput
from battles.rules.balancer import commanders
from battles.rules.seating import Pick
from battles.rules.stepping import Json
from battles.selectors.room import next_input
from battles.selectors.setups import SetupBuilder
from campaign.models import Devotion, Fleet, GarrisonPlan, Planet, Structure
from clans.models import Player
from core.models import Season

_OF_A_COMMANDER = ("pk", "clan_id", "xp", "is_guest", "perks", "doctrine_style", "doctrine_raids", "doctrine_keeps")


class Draft(NamedTuple):
    pick: Pick
    planet: Planet
    setup_document: Json


class DraftedTurn(NamedTuple):
    inputs: AutohostInput
    plan: Plan
    # By planet, each with the facts that it was made from.
    drafts: dict[int, tuple[Draft, object]]


def draft_turn(season: Season) -> DraftedTurn:
    """As if the turn fell now."""
    builder, inputs = SetupBuilder(season), next_input(season)
    plan = plan_battles(inputs)
    drafts = zip(_draft(builder, plan.picks), _facts(builder, plan.picks), strict=True)
    return DraftedTurn(inputs, plan, {draft.planet.pk: (draft, facts) for draft, facts in drafts})


def draft_battles(builder: SetupBuilder, picks: Sequence[Pick], earlier: DraftedTurn | None) -> list[Draft]:
    kept = {}
    if earlier:
        for pick, facts in zip(picks, _facts(builder, picks), strict=True):
            draft, its_facts = earlier.drafts.get(pick.target.planet, (None, None))
            if draft and its_facts == facts:
                kept[pick.target.planet] = draft
    fresh = {it.planet.pk: it for it in _draft(builder, [pick for pick in picks if pick.target.planet not in kept])}
    return [kept.get(pick.target.planet) or fresh[pick.target.planet] for pick in picks]


def _draft(builder: SetupBuilder, picks: Sequence[Pick]) -> list[Draft]:
    planets = Planet.objects.select_related("owner").prefetch_related("structures")
    by_id = planets.in_bulk([pick.target.planet for pick in picks])
    players = Player.objects.in_bulk([fighter.player for pick in picks for fighter in pick.fighters])
    drafts = []
    for pick in picks:
        planet, teams = by_id[pick.target.planet], (pick.teams.attackers, pick.teams.defenders)
        seated = [
            builder.commander(players[fighter.player], side)
            for side, team in zip(SIDES, teams, strict=True)
            for fighter in commanders(team, max(map(len, teams)))
        ]
        drafts.append(Draft(pick, planet, builder.planned_setup(planet, seated).model_dump(mode="json")))
    return drafts


def _facts(builder: SetupBuilder, picks: Sequence[Pick]) -> list[object]:
    """For each pick, all that `_draft` reads, as plain rows, which take a tenth of its time."""
    planet_ids = [pick.target.planet for pick in picks]
    planets = {row[0]: row for row in Planet.objects.filter(pk__in=planet_ids).values_list("pk", "owner", "name")}
    on_planets = [_by_planet(model, planet_ids) for model in (Structure, Fleet, GarrisonPlan)]
    captured = Structure.objects.filter(planet__in=planet_ids, captor__isnull=False)
    captors = _grouped(captured.values_list("planet", "captor_clan"))
    players = {row[0]: row for row in Player.objects.filter(is_active=True).values_list(*_OF_A_COMMANDER)}
    devotion = _grouped(Devotion.objects.filter(season=builder.season).values_list("clan", "deity", "experience"))

    @cache
    def of_clan(clan: int | None) -> object:
        units, projects = builder.technologies.unlocked_units(clan), builder.effects.projects(clan)
        return units, projects, builder.relations.partners(clan), sorted(devotion[clan])

    def of_pick(pick: Pick) -> object:
        pk, owner, name = planets[pick.target.planet]
        people = [players.get(player) for player in (owner, *(fighter.player for fighter in pick.fighters))]
        clans = [pick.target.clan, *(fighter.clan for fighter in pick.fighters), *(clan for _, clan in captors[pk])]
        return pick, name, [rows[pk] for rows in on_planets], people, [of_clan(clan) for clan in clans]

    return [of_pick(pick) for pick in picks]


def _by_planet(model: type[Structure | Fleet | GarrisonPlan], planet_ids: list[int]) -> dict[Any, list[Any]]:
    columns = [field.attname for field in model._meta.concrete_fields if field.name != "planet"]
    return _grouped(model.objects.filter(planet__in=planet_ids).order_by("pk").values_list("planet", *columns))


def _grouped(rows: Iterable[tuple[Any, ...]]) -> dict[Any, list[Any]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[0]].append(row)
    return groups
