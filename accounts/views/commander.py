"""The page on which a player customises their commander."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.forms import CommanderForm
from accounts.selectors import rank_progress
from clans.rights import signed_in
from clans.selectors.perks import perk_slots
from clans.services.commanders import customise_commander, require_perk
from core.actions.current_season import current_rules
from core.actions.refusals import refusal_of
from core.ruleset.doctrines import STYLES
from core.web.forms import form_action, page_form, valid_form
from core.web.pages import page_view


@page_view
@login_required
def commander(request: HttpRequest) -> HttpResponse:
    player, rules = signed_in(request), current_rules()
    initial = {
        "name": player.commander_name,
        "perks": player.perks,
        "style": player.doctrine_style,
        "raids": player.doctrine_raids,
        "keeps": player.doctrine_keeps,
    }
    perks = sorted(rules.perks_in_play.items(), key=lambda item: (item[1].rank, item[0]))
    context = {
        "form": page_form(request, CommanderForm, initial=initial),
        "progress": rank_progress(player, rules),
        "raiding": rules.structures.enabled,
        "slots": perk_slots(player, rules),
        "perks": [(key, perk, refusal_of(require_perk, player, key, rules)) for key, perk in perks],
        "styles": [(key, rules.battle.doctrines[key]) for key in STYLES],
    }
    return render(request, "accounts/commander.html", context)


@form_action
def save_commander(request: HttpRequest) -> None:
    customise_commander(player=signed_in(request), **valid_form(request, CommanderForm).cleaned_data)
    messages.success(request, _("Your commander is ready for the next battle."))
