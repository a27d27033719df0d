"""The timetable's fields, for a new season and for one under way."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.services.preferences import zone_choices
from core import clock
from core.admin import OperationForm
from core.ruleset.timetable import LONGEST_INTERVAL, Timetable
from organiser.summary import weekly_times
from seasons.plans import PlanError, changed_timetable, listed_times

TIMETABLE_FIELDS = ("every_seconds", "times", "quiet_from", "quiet_until", "time_zone", "ends_at")


class TimesField(forms.CharField):
    def validate(self, value: str) -> None:
        try:
            listed_times(value)
        except PlanError as error:
            raise forms.ValidationError(str(error)) from None


class WallTimeField(forms.DateTimeField):
    """A date and time without a zone, as another field names that."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        moment = super().to_python(value)
        return moment and moment.replace(tzinfo=None)


def _time_field(label: Any) -> forms.TimeField:
    return forms.TimeField(label=label, required=False, widget=forms.TimeInput({"type": "time"}, format="%H:%M"))


class TimetableFields(OperationForm):
    every_seconds = forms.IntegerField(
        label=_("Seconds between turns"),
        min_value=1,
        max_value=LONGEST_INTERVAL,
        required=False,
        help_text=_("3600 is an hour."),
    )
    times = TimesField(
        label=_("Or turns at"),
        max_length=2000,
        required=False,
        help_text=_("Each day, like 18:00, 19:30. Or each week, like Mon 19:00, Thu 19:00."),
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=zone_choices, required=False)
    quiet_from = _time_field(_("No turns from"))
    quiet_until = _time_field(_("No turns until"))
    ends_at = WallTimeField(label=_("End date"), required=False, help_text=_("In the timetable's time zone."))

    field_order = TIMETABLE_FIELDS

    def timetable_over(self, base: Timetable) -> Timetable:
        """`base` with the fields that are filled in. Raises `PlanError`."""
        changes = {name: self.cleaned_data[name] for name in TIMETABLE_FIELDS}
        changes.update(listed_times(changes.pop("times")))
        changes["time_zone"] = changes["time_zone"] or base.time_zone
        if changes["ends_at"]:
            changes["ends_at"] = changes["ends_at"].replace(tzinfo=ZoneInfo(changes["time_zone"]))
            if not clock.now() < changes["ends_at"] or changes["ends_at"].year > clock.now().year + 100:
                raise PlanError("timetable", str(_("The end date must lie in the future, within a hundred years.")))
        return changed_timetable(base, **changes)


class TimetableForm(TimetableFields):
    def prepare(self) -> None:
        present = self.subject.timetable
        self.initial = present.model_dump() | {
            "times": ", ".join([*(f"{moment:%H:%M}" for moment in present.times), *weekly_times(present)]),
            "ends_at": present.ends_at and timezone.make_naive(present.ends_at, ZoneInfo(present.time_zone)),
        }

    def clean(self) -> None:
        if self.errors:
            return
        if not (self.cleaned_data["every_seconds"] or listed_times(self.cleaned_data["times"])):
            raise forms.ValidationError(_("Give the seconds between turns, or their times."))
        try:
            # Over a bare timetable, so that emptying a field clears it.
            self.timetable = self.timetable_over(Timetable(every_seconds=1))
        except PlanError as error:
            self.add_error(None, str(error))

    def arguments(self) -> dict[str, Any]:
        return {"timetable": self.timetable}
