"""The research panel's forms."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaign.forms import ResearchForm
from campaign.models import Research
from campaign.selectors.research import ResearchChecks
from campaign.services.research import cancel_research, queue_research
from clans.rights import signed_in
from core.actions.current_season import current_rules
from core.web.as_shown import as_shown
from core.web.forms import form_action, valid_form


@form_action
def queue(request: HttpRequest) -> None:
    player, key = signed_in(request), valid_form(request, ResearchForm).cleaned_data["project"]

    def clan_and_cost() -> tuple[object, ...]:
        project = current_rules().research.projects.get(key)
        return (player.clan_id, project.credits, project.ships) if project else ()

    with as_shown(request, clan_and_cost, key):
        queue_research(player=player, project=key)


@form_action
def cancel(request: HttpRequest, pk: int) -> None:
    player, research = signed_in(request), get_object_or_404(Research, pk=pk)

    def refund() -> tuple[object, ...]:
        research.refresh_from_db(fields=["status"])
        refunds = ResearchChecks(research.season, player).refunds(research)
        return research.status, len(refunds), sum(each.credits for each in refunds)

    with as_shown(request, refund):
        cancel_research(player=player, research=research)
