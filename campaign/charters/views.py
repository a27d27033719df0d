from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.charters.services import charter_ship
from campaign.forms import PriceForm
from clans.rights import signed_in
from core.web.forms import form_action, valid_form


@form_action
def charter(request: HttpRequest) -> None:
    wanted = valid_form(request, PriceForm).cleaned_data
    charter_ship(player=signed_in(request), from_treasury=bool(wanted["from_treasury"]), price=wanted["price"])
    messages.success(request, _("The ship is in your hangar."))
