"""Refusing new rules that would strand something in use."""

from collections.abc import Collection

from django.db.models import Count, Max, Q, QuerySet
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from battles.models import Battle
from campaign.models import Research, Structure
from core.actions.refusals import Refusal
from core.models import Season
from core.ruleset import Ruleset
from core.ruleset.structures import Kind

PLANETS_NAMED = 3
# Battles would lose the pages on which they are played, or the people who report them.
_HOW_BATTLES_ARE_RUN = ("autohost.referee", "matches.line_ups", "matches.reports")


def require_nothing_stranded(season: Season, rules: Ruleset, keys: Collection[str]) -> None:
    """`keys` are those in which `rules` differ from the season's."""
    if spent := [key for key in keys if key.startswith("galaxy.")]:
        message = _("`%(key)s` only shapes a new galaxy, and this season has its own. Leave the key out.")
        raise Refusal("galaxy_is_made", message, key=spent[0])
    if switched := [key for key in keys if key in _HOW_BATTLES_ARE_RUN]:
        _require_no_battle(season, switched[0])
    if rules.structures.enabled:
        _require_room_for_structures(season, rules)
    else:
        _require_nothing_built(season)
    _require_prices_as_paid(season, rules)


def _require_no_battle(season: Season, key: str) -> None:
    if running := Battle.objects.filter(season=season, status=Battle.Status.RUNNING).count():
        message = _("`%(key)s` cannot change while battles run (%(count)s now). Wait for them, or call them off.")
        raise Refusal("battles_running", message, key=key, count=running)


def _require_nothing_built(season: Season) -> None:
    built = season.structures.filter(Q(builder_clan__isnull=False) | Q(level__gt=1, planet__clan__isnull=False))
    message = _("Structures cannot be switched off, since clans have built or upgraded some, on %(planets)s.")
    _refuse_any(built, message)


def _require_room_for_structures(season: Season, rules: Ruleset) -> None:
    for key, level in season.structures.values_list("type").annotate(Max("level")).order_by("type"):
        levels = len(rules.structure_types[key].levels) if key in rules.structure_types else 0
        if level > levels:
            message = _("The new rules have no %(structure)s of level %(level)s, but it stands on %(planets)s.")
            name = season.rules.structure_types[key].name.translated(get_language())
            _refuse_any(season.structures.filter(type=key, level=level), message, structure=name, level=level)
    for kind, most, message in (
        (Kind.TOWER, rules.building.max_towers, _("There are more towers than the new rules allow on %(planets)s.")),
        (Kind.TECHNOLOGY, rules.building.max_labs, _("There are more labs than the new rules allow on %(planets)s.")),
    ):
        standing = season.structures.filter(kind=kind)
        crowded = standing.values("planet").annotate(count=Count("pk")).filter(count__gt=most)
        _refuse_any(standing.filter(planet__in=crowded.values("planet")), message)


def _refuse_any(structures: QuerySet[Structure], message: str, **params: object) -> None:
    names = list(structures.order_by("planet__name").values_list("planet__name", flat=True).distinct())
    if names:
        planets = ", ".join(names[:PLANETS_NAMED]) + (", …" if len(names) > PLANETS_NAMED else "")
        raise Refusal("structures_in_use", message, planets=planets, **params)


def _require_prices_as_paid(season: Season, rules: Ruleset) -> None:
    """Cancelling refunds the listed price, so that must stay what was paid."""
    pending = Research.objects.filter(season=season, status__in=Research.PENDING).values_list("project", flat=True)
    for key in sorted(set(pending) & rules.research_in_play.projects.keys()):
        paid, asked = season.rules.research.projects[key], rules.research.projects[key]
        if (paid.credits, paid.ships) != (asked.credits, asked.ships):
            message = _("The price of %(project)s cannot change while a clan that has paid it is still researching.")
            raise Refusal("research_in_use", message, project=paid.name.translated(get_language()))
