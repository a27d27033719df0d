"""Battle plans on pages."""

from typing import Any

from django import template

from campaign.battle_plans import words
from campaign.battle_plans.forms import PlanForm
from campaign.battle_plans.plan import BattlePlan, line_leaders
from campaign.battle_plans.selectors import garrison_plan, require_garrisons_command
from campaign.models import Planet
from core.actions.refusals import refusal_of
from core.ruleset import Ruleset
from core.ruleset.doctrines import MOST_FAVOURED_LINES
from core.ruleset.maps import MOST_LANES
from core.web.forms import page_form

register = template.Library()


@register.filter
def plan_words(document: dict[str, Any] | None, rules: Ruleset) -> str:
    return " · ".join(words.plan_in_words(BattlePlan.read(document), rules)) if document else ""


@register.inclusion_tag("campaign/battle_plans/fields.html")
def plan_fields(form: PlanForm, rules: Ruleset, planet: Planet | None = None, raids: bool = True) -> dict[str, Any]:
    """Without a planet, every lane that a map can have is offered."""
    lanes = planet.map_document["lanes"] if planet else MOST_LANES
    leaders = line_leaders(rules)
    return {
        "prefix": form.add_prefix(""),
        "chosen": {name: form[name].value() or () for name in ("style", "lines", "targets")},
        "chosen_lane": str(form["lane"].value()),
        "styles": words.style_names(rules),
        "lines": [
            (line, leaders[line], name, words.prey_names(rules, leaders[line]))
            for line, name in words.line_names(rules).items()
        ],
        "most_lines": MOST_FAVOURED_LINES,
        "lanes": [(str(lane), words.lane_name(lane)) for lane in range(lanes)],
        "targets": words.target_names(rules) if raids else {},
    }


@register.inclusion_tag("campaign/battle_plans/optional.html")
def optional_plan(form: PlanForm, rules: Ruleset, planet: Planet | None = None) -> dict[str, Any]:
    """The fields, folded away inside a form that does something else."""
    return {"form": form, "rules": rules, "planet": planet}


@register.simple_tag(takes_context=True)
def plan_form(context: template.Context, document: dict[str, Any] | None, *prefix: object) -> PlanForm:
    return page_form(context["request"], PlanForm, prefix="".join(map(str, prefix)), initial=document)


@register.inclusion_tag("campaign/battle_plans/garrison.html", takes_context=True)
def garrison_panel(context: template.Context, planet: Planet) -> dict[str, Any]:
    """For a member of the planet's clan."""
    request = context["request"]
    return {
        "request": request,
        "planet": planet,
        "rules": planet.season.rules,
        "plan": garrison_plan(planet).document,
        "refusal": refusal_of(require_garrisons_command, request.user, planet),
    }
