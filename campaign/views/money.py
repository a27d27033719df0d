"""Paying into the treasury, and statements as files."""

from itertools import chain

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign import ledger
from campaign.forms import DepositForm, StatementFilter
from campaign.selectors.statement import Line, whole_statement
from campaign.services.research import pay_into_treasury
from clans.rights import require_clan, signed_in
from core.files.exports import csv_download
from core.web.as_shown import as_shown
from core.web.forms import form_action, valid_form
from core.web.limits import Limit
from core.web.requested_season import require_requested_season

DOWNLOADS = Limit("statement-downloads", most=10, seconds=60)
COLUMNS = ("time", "turn", "asset", "amount", "reason", "other", "planet")


@form_action
def deposit(request: HttpRequest) -> None:
    with as_shown(request, lambda: (signed_in(request).clan_id,)):
        pay_into_treasury(player=signed_in(request), **valid_form(request, DepositForm).cleaned_data)
    messages.success(request, _("The credits are in the treasury."))


@require_safe
@login_required
@never_cache
def statement_file(request: HttpRequest, *, of_treasury: bool = False) -> StreamingHttpResponse:
    player, season = signed_in(request), require_requested_season(request)
    DOWNLOADS.use(player.pk)
    account = ledger.treasury(require_clan(player)) if of_treasury else ledger.purse(player.pk)
    lines = whole_statement(season, account, asset=StatementFilter(request.GET).choices()["asset"])
    name = f"{'treasury' if of_treasury else 'statement'}-{season.pk}.csv"
    return csv_download(name, chain([COLUMNS], map(_row, lines)))


def _row(line: Line) -> tuple[object, ...]:
    entry = line.entry
    other = str(line.player or line.clan or line.other.kind)
    planet = line.planet.name if line.planet else ""
    when = entry.created_at.isoformat(timespec="seconds")
    return when, entry.turn, entry.asset, line.amount, entry.reason, other, planet
