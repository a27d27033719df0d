"""The research panel's forms."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaign.forms import ResearchForm
from campaign.models import Research
from campaign.services.research import cancel_research, queue_research
from clans.rights import signed_in
from core.web.forms import form_action, valid_form


@form_action
def queue(request: HttpRequest) -> None:
    queue_research(player=signed_in(request), **valid_form(request, ResearchForm).cleaned_data)


@form_action
def cancel(request: HttpRequest, pk: int) -> None:
    cancel_research(player=signed_in(request), research=get_object_or_404(Research, pk=pk))
