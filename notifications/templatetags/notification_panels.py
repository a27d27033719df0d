from typing import Any

from django import template
from django.utils.translation import get_language

from clans.models import Clan
from clans.rights import signed_in
from core.actions.refusals import refusal_of
from core.web.forms import page_form
from notifications.forms import WebhookForm
from notifications.webhooks.services import check_test, find_webhook

register = template.Library()


@register.inclusion_tag("notifications/webhook.html", takes_context=True)
def clan_webhook(context: template.Context, clan: Clan) -> dict[str, Any]:
    """For a page that only the clan's officers see."""
    request = context["request"]
    webhook = find_webhook(signed_in(request), clan.pk)
    initial = {"format": webhook.format, "language": webhook.language} if webhook else {"language": get_language()}
    return {
        "request": request,
        "clan": clan,
        "webhook": webhook,
        "untestable": webhook and refusal_of(check_test, webhook),
        "form": page_form(request, WebhookForm, initial=initial, auto_id="webhook_%s"),
    }
