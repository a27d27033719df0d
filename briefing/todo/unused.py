"""Research, ruins, ships and credits that lie unused, each with a good use."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from briefing.todo.items import Todo, TodoKind
from campaign.charters.checks import CharterChecks
from campaign.models import Influence, Marker, Planet, Research, Structure
from campaign.plans.reading import Plans
from campaign.selectors.research import ResearchChecks
from campaign.selectors.structures import defence_by_planet, held_by_clan, held_by_player
from campaign.selectors.wallets import wallet_of
from clans.models import Player
from clans.probation import check_deposit
from core.actions.refusals import refusal_of
from core.models import Season
from core.ruleset.modifiers import explain
from core.ruleset.structures import Kind
from core.text.counts import grouped
from core.web.links import page_url

TARGETS_WEIGHED = 20


def idle_research(season: Season, player: Player) -> Iterator[Todo]:
    """For an officer, while nothing is being researched and some project's prerequisites are met."""
    if not (player.is_officer and season.rules.research_in_play.projects):
        return
    checks = ResearchChecks(season, player)
    if any(run.status in Research.PENDING for run in checks.standing.values()):
        return
    projects = season.rules.research_in_play.projects
    open_keys = [key for key in projects if key not in checks.standing]
    open_keys = [key for key in open_keys if not refusal_of(checks.require_prerequisites, projects[key])]
    if not open_keys:
        return
    key = min(open_keys, key=lambda key: (bool(refusal_of(checks.check_queue, key)), projects[key].credits))
    words = grouped({"project": projects[key].name.translated(get_language()), "price": projects[key].credits})
    if refusal_of(checks.check_queue, key):
        text = _("Nothing is being researched, and your clan cannot yet pay for %(project)s: %(price)s credits.")
    else:
        text = _("Nothing is being researched. Your clan can pay for %(project)s: %(price)s credits.")
    yield Todo(TodoKind.IDLE_RESEARCH, text % words, _("Research"), reverse("clan-research", args=[player.clan_id]))


def ruins(plans: Plans) -> Iterator[Todo]:
    """The player's own, and for an officer the whole clan's: one item for each planet."""
    season, player = plans.season, plans.player
    if not season.rules.switches["structures"]:
        return
    held = held_by_clan(plans.clan_id) if player.is_officer else held_by_player(player.pk)
    ruined = Structure.objects.filter(held, season=season, health_percent=0, planet__battle_id=None)
    for planet, name, count in ruined.values_list("planet", "planet__name").annotate(Count("pk")).order_by("planet"):
        text = ngettext(
            "%(count)s structure on %(planet)s is a ruin, and does nothing.",
            "%(count)s structures on %(planet)s are ruins, and do nothing.",
            count,
        ) % {"count": count, "planet": name}
        yield Todo(TodoKind.RUIN, text, _("Repair"), _structures_of(planet), planet=planet)


def idle_ships(plans: Plans) -> Iterator[Todo]:
    ships = plans.ship_checks.ships
    if not ships or (target := _best_target(plans)) is None:
        return
    text = ngettext(
        "%(ships)s ship lies in your hangar. It could attack %(planet)s.",
        "%(ships)s ships lie in your hangar. They could attack %(planet)s.",
        ships,
    ) % {"ships": ships, "planet": target}
    address = page_url("attacks", planet=target.pk) + "#schedule"
    yield Todo(TodoKind.IDLE_SHIPS, text, _("Plan an attack"), address, planet=target.pk)


def _best_target(plans: Plans) -> Planet | None:
    """In reach and not to be avoided: what officers marked, then what the hangar can match, then the easiest."""
    checks, clan_id, wanted = plans.ship_checks, plans.clan_id, _marked(plans, Marker.Kind.ATTACK)
    planets = plans.season.planets.exclude(clan__in={clan_id, *checks.relations.partners(clan_id)})
    planets = planets if checks.reach.everywhere else planets.filter(pk__in=checks.reach.planet_ids)
    planets = planets.exclude(pk__in=_marked(plans, Marker.Kind.AVOID)).defer("map_document")
    planets = planets.annotate(wanted=Exists(Planet.objects.filter(pk=OuterRef("pk"), pk__in=wanted)))
    by_ease = ("-wanted", "chickens", "artefact", F("clan").asc(nulls_first=True), "number")
    weighed = list(planets.order_by(*by_ease)[:TARGETS_WEIGHED])
    defences = defence_by_planet(plans.season, [planet.pk for planet in weighed], checks.effects)
    return min(weighed, key=lambda it: (it.pk not in wanted, defences.get(it.pk, 0) > checks.ships), default=None)


def idle_credits(plans: Plans) -> Iterator[Todo]:
    """A mine pays for itself, so it comes first. Other uses are named once half the starting grant lies idle."""
    season, player = plans.season, plans.player
    credits = wallet_of(season, player).credits
    use = _mine_to_pay_for(plans, credits) if season.rules.switches["structures"] else None
    if use is None and credits and credits * 2 >= season.rules.start.credits:
        use = _ship_to_charter(plans) or _influence_to_buy(plans) or _treasury_to_fill(season, player)
    if use:
        sentence, button, address, planet = use
        idle = _("Your credits lie unused: %(credits)s.") % grouped({"credits": credits})
        yield Todo(TodoKind.IDLE_CREDITS, f"{idle} {sentence}", button, address, planet=planet)


Use = tuple[str, str, str, int | None]


def _mine_to_pay_for(plans: Plans, credits: int) -> Use | None:
    """The cheapest next level of a mine on one of the player's planets, those marked for building first."""
    mine, effects = plans.season.rules.structure_types[Kind.MINE], plans.ship_checks.effects.of_player(plans.player)
    wanted, choices = _marked(plans, Marker.Kind.BUILD), []
    for planet in _planets_with_their_mines(plans):
        level = (planet.mine_level or 0) + 1
        possible = planet.mine_health if level > 1 else planet.sites_taken < len(planet.map_document["sites"])
        if possible and level <= len(mine.levels):
            price = explain(mine.level(level).price, effects, "build_price", mine.key).value
            choices += [(planet.pk not in wanted, price, planet.pk, planet.name, level)] if price <= credits else []
    if not choices:
        return None
    _unwanted, price, planet_id, name, level = min(choices)
    words = grouped({"planet": name, "price": price})
    if level == 1:
        return _("A mine on %(planet)s costs %(price)s.") % words, _("Build"), _structures_of(planet_id), planet_id
    text = _("Upgrading the mine on %(planet)s costs %(price)s.") % words
    return text, _("Upgrade"), _structures_of(planet_id), planet_id


def _planets_with_their_mines(plans: Plans) -> QuerySet[Planet, Any]:
    mines = Structure.objects.filter(planet=OuterRef("pk"), kind=Kind.MINE)
    owned = plans.season.planets.filter(owner=plans.player, battle_id=None).exclude(Exists(mines.exclude(captor=None)))
    return owned.annotate(
        mine_level=Subquery(mines.values("level")[:1]),
        mine_health=Subquery(mines.values("health_percent")[:1]),
        sites_taken=Count("structures", filter=Q(structures__site__isnull=False)),
    )


def _ship_to_charter(plans: Plans) -> Use | None:
    """For an empty hangar."""
    if plans.ship_checks.ships or not plans.season.rules.has_charters:
        return None
    charter = CharterChecks(plans.ship_checks)
    if charter.room < plans.ship_checks.hangar_size.value or charter.refusal:
        return None
    text = _("Your hangar is empty, and a chartered ship costs %(price)s.") % grouped({"price": charter.price})
    return text, _("Charter a ship"), reverse("attacks") + "#charter", None


def _influence_to_buy(plans: Plans) -> Use | None:
    """Where the clan has the most influence without holding the planet."""
    if not plans.season.rules.switches["market"]:
        return None
    friends = {plans.clan_id, *plans.ship_checks.relations.partners(plans.clan_id)}
    stakes = Influence.objects.filter(season=plans.season, clan=plans.clan_id, points__gt=0)
    stakes = stakes.exclude(planet__clan__in=friends).exclude(planet__in=_marked(plans, Marker.Kind.AVOID))
    for planet, name in stakes.order_by("-points", "planet").values_list("planet", "planet__name")[:1]:
        text = _("Influence bought on %(planet)s would help your clan to take it.") % {"planet": name}
        return text, _("Buy influence"), reverse("market-planet", args=[planet]), planet
    return None


def _treasury_to_fill(season: Season, player: Player) -> Use | None:
    if not season.rules.research_in_play.projects or refusal_of(check_deposit, season.rules, player):
        return None
    address = reverse("clan", args=[player.clan_id]) + "#treasury"
    return _("In the treasury they would pay for research."), _("Pay in"), address, None


def _marked(plans: Plans, kind: Marker.Kind) -> set[int]:
    return {it.marker.planet_id for it in plans.markers if it.ours and it.marker.kind == kind}


def _structures_of(planet_id: int) -> str:
    return reverse("planet", args=[planet_id]) + "#structures"
