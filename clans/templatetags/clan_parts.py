"""Small pieces of the clan and diplomacy pages."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clans.models import Treaty
from clans.views.forms import OfferForm
from core.templatetags.art import icon
from core.templatetags.ui import number
from core.web.forms import page_form

register = template.Library()

_ICONS = {"ceasefire": "shield", "alliance": "treaty", "research": "research", "war": "war", "peace": "peace"}


@register.filter
def treaty_state(treaty: Treaty) -> str:
    if treaty.status == Treaty.Status.OFFERED:
        return _("offered") if treaty.is_offer else _("begins next turn")
    return _("ends next turn") if treaty.status == Treaty.Status.ENDING else _("in force")


@register.simple_tag
def kind_mark(kind: str, status: str = "active", label: str = "") -> SafeString:
    """A kind of treaty as a tile. Its shape and border say what its colour says."""
    classes = f"treaty-mark treaty-mark--{kind} treaty-mark--{status}"
    return format_html('<span class="{}" title="{}">{}</span>', classes, label, icon(_ICONS[kind], label))


@register.simple_tag
def treaty_mark(treaty: Treaty) -> SafeString:
    label = f"{treaty.proposer.tag} – {treaty.recipient.tag}: {Treaty.Kind(treaty.kind).label}, {treaty_state(treaty)}"
    return kind_mark(treaty.kind, treaty.status, label)


@register.simple_tag(takes_context=True)
def offer_form(context: template.Context) -> OfferForm:
    return page_form(context["request"], OfferForm, auto_id="offer_%s")


@register.filter
def term_sentences(treaty: Treaty) -> list[str]:
    """For the two clans only."""
    sentences = []
    if treaty.ends_at_turn:
        sentences.append(_("It lapses at turn %(turn)s.") % {"turn": treaty.ends_at_turn})
    elif treaty.turns:
        runs = ngettext("It runs for %(turns)s turn.", "It runs for %(turns)s turns.", treaty.turns)
        sentences.append(runs % {"turns": treaty.turns})
    payments = (
        (treaty.credits, _("%(clan)s pays %(credits)s credits on signing.")),
        (treaty.tribute, _("%(clan)s pays %(credits)s credits each turn.")),
        (treaty.deposit, _("Each treasury deposits %(credits)s credits, which a clan loses by breaking the treaty.")),
    )
    for amount, sentence in payments:
        if amount:
            payer = treaty.proposer if amount > 0 else treaty.recipient
            sentences.append(sentence % {"clan": payer, "credits": number(abs(amount))})
    return sentences
