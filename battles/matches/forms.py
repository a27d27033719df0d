from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils.translation import gettext_lazy as _

from battles.matches.models import Match, Report, Result
from battles.matches.models.reports import LONGEST_NOTE
from battles.matches.selectors.checks import reportable_structures
from battles.matches.services.evidence import Evidence, read_evidence
from battles.models import Battle, ChatMessage, Side
from core.ruleset.matches import MINUTES_IN_A_YEAR
from core.templatetags.ui import text
from core.text.durations import spelled_out
from core.text.numbers import LARGEST_ID
from core.web.fields import LinesField

ANNUL = "annul"
DECISIONS = [*Result.choices, (ANNUL, _("Annul the match"))]
HOUR, DAY = 60, 24 * 60
EXTENSIONS = (HOUR, 6 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY)


def _long_text(label: Any, **options: Any) -> forms.CharField:
    return LinesField(label=label, max_length=LONGEST_NOTE, widget=forms.Textarea({"rows": 3}), **options)


def destroyed_field(match: Match) -> forms.TypedMultipleChoiceField:
    types = match.battle.rules.structure_types
    return forms.TypedMultipleChoiceField(
        label=_("Structures destroyed"),
        choices=[(each.pk, text(types[each.type].name)) for each in reportable_structures(match.battle)],
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


class MatchForm(forms.Form):
    """A match's page holds several forms."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs.setdefault("auto_id", f"{type(self).__name__}-%s")
        super().__init__(*args, **kwargs)


class PlaceForm(MatchForm):
    player = forms.IntegerField(label=_("Player"), min_value=1, max_value=LARGEST_ID, required=False)
    side = forms.ChoiceField(label=_("Side"), choices=Side, required=False)


class TimeForm(MatchForm):
    """It carries the zone that its page named, so that the time means what the player saw."""

    at = forms.DateTimeField(
        label=_("Day and time"), widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    )
    zone = forms.CharField(label=_("Time zone"), max_length=64, widget=forms.HiddenInput)

    def clean_zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.cleaned_data["zone"])
        except (KeyError, ValueError, OSError):
            raise forms.ValidationError(_("That is no time zone.")) from None

    def moment(self) -> datetime:
        return self.cleaned_data["at"].replace(tzinfo=self.cleaned_data["zone"])


class ExtensionForm(MatchForm):
    minutes = forms.IntegerField(label=_("More time"), min_value=1, max_value=MINUTES_IN_A_YEAR, widget=forms.Select)

    def __init__(self, *args: Any, most: int = EXTENSIONS[-1], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        lengths = [*(minutes for minutes in EXTENSIONS if minutes < most), most]
        self.fields["minutes"].widget.choices = [(minutes, spelled_out(minutes)) for minutes in lengths]


class EvidenceForm(MatchForm):
    replay = forms.CharField(
        label=_("Address of the replay"),
        max_length=Report.LONGEST_ADDRESS,
        required=False,
        widget=forms.URLInput({"placeholder": "https://"}),
    )
    screenshot = forms.FileField(
        label=_("Screenshot"),
        required=False,
        help_text=_("PNG, JPEG or WebP, up to 10 MB. Everybody can see it."),
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}),
    )

    def evidence(self, webp: bytes | None) -> Evidence:
        names = ("score", "replay", "note")
        return read_evidence(webp=webp, **{name: value for name, value in self.cleaned_data.items() if name in names})


class ReportForm(EvidenceForm):
    field_order = ["winner", "score", "replay", "screenshot", "note"]
    winner = forms.ChoiceField(label=_("Result"), choices=Result, widget=forms.RadioSelect)
    score = forms.CharField(label=_("Score"), max_length=Report.LONGEST_SCORE, required=False)
    note = _long_text(_("Note"), required=False)

    def __init__(self, *args: Any, battle: Battle, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if battle.refereed and (destroyed := destroyed_field(battle.match)).choices:
            self.fields["destroyed"] = destroyed


class DisputeForm(EvidenceForm):
    field_order = ["reason"]
    reason = _long_text(_("What happened instead?"))


class AnswerForm(MatchForm):
    report = forms.IntegerField(label=_("Report"), min_value=1, max_value=LARGEST_ID, required=False)


class ChatForm(MatchForm):
    text = forms.CharField(
        label=_("Message"), max_length=ChatMessage.LONGEST, widget=forms.TextInput({"autocomplete": "off"})
    )


class DecisionForm(MatchForm):
    """What a referee would rule, for its preview."""

    winner = forms.ChoiceField(label=_("Result"), choices=DECISIONS, widget=forms.RadioSelect)
    forfeit = forms.BooleanField(
        label=_("Won by forfeit"), required=False, help_text=_("It pays as a win against militia, and no rating.")
    )

    def __init__(self, *args: Any, match: Match, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if (destroyed := destroyed_field(match)).choices:
            self.fields["destroyed"] = destroyed

    def decision(self) -> dict[str, Any]:
        values = self.cleaned_data
        winner = None if values["winner"] == ANNUL else values["winner"]
        return {"winner": winner, "forfeit": values["forfeit"], "destroyed": values.get("destroyed", [])}


class RulingForm(DecisionForm):
    reason = _long_text(_("Reason"), help_text=_("The players can read it."))
    previewed = forms.CharField(label=_("Preview"), max_length=64, required=False, widget=forms.HiddenInput)
