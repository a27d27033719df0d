"""The forms for what the organiser tells everybody."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.models import HouseRules
from campaign.services.announcements import LONGEST_ANNOUNCEMENT, LONGEST_HOUSE_RULES, LONGEST_TITLE
from core.admin import OperationForm
from core.web.fields import LinesField


def markdown_field(label: Any, longest: int, rows: int) -> forms.CharField:
    help_text = _("Markdown works: # headings, - lists, **bold** and links.")
    widget = forms.Textarea({"rows": rows})
    return LinesField(label=label, max_length=longest, required=False, widget=widget, help_text=help_text)


class HouseRulesForm(OperationForm):
    text = markdown_field(_("House rules"), LONGEST_HOUSE_RULES, rows=16)

    unlogged = ("text",)

    def prepare(self) -> None:
        self.initial = {"text": HouseRules.objects.filter(season=self.subject).values_list("text", flat=True).first()}


class AnnouncementForm(OperationForm):
    title = forms.CharField(label=_("Title"), max_length=LONGEST_TITLE)
    text = markdown_field(_("Text"), LONGEST_ANNOUNCEMENT, rows=8)

    unlogged = ("text",)
