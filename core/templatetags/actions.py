import secrets

from django import template
from django.middleware.csrf import get_token
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from core.web.as_shown import digest, shown_field
from core.web.forms import PAGE_FIELD, TOKEN_FIELD
from core.web.pages import shown_page

register = template.Library()


@register.simple_tag(takes_context=True)
def action_fields(context: template.RequestContext, page: str = "") -> SafeString:
    """The hidden fields of a form that posts to a `form_action`. `page` is where it returns, by default here."""
    fields = {
        "csrfmiddlewaretoken": get_token(context["request"]),
        TOKEN_FIELD: secrets.token_urlsafe(16),
        PAGE_FIELD: page or shown_page(context["request"]).address(),
    }
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())


@register.simple_tag
def shown(*facts: object, button: str = "") -> SafeString:
    """What the form's target compares in `as_shown`. Where each button has facts of its own, name it."""
    return format_html('<input type="hidden" name="{}" value="{}">', shown_field(button), digest(*facts))
