"""The form that imports a roster, and only one that has been previewed."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from core.files import FileError
from organiser.roster.planning import RosterPlan, plan_roster
from organiser.uploads import PreviewedForm, file_field


def roster_field() -> forms.FileField:
    columns = _("CSV with the column name, and any of clan, tag, role, email, discord_id and game_name.")
    return file_field(_("Roster"), columns)


def email_field() -> forms.BooleanField:
    label = _("Send new players their link by email")
    return forms.BooleanField(label=label, required=False, initial=True)


class RosterForm(PreviewedForm):
    roster_file = roster_field()
    send_email = email_field()

    page_template = "organiser/import_roster.html"

    def prepare(self) -> None:
        super().prepare()
        self.plan: RosterPlan | None = None
        self.initial = {"reason": _("A new roster")}
        if not settings.EMAIL_ENABLED:
            del self.fields["send_email"]

    def clean(self) -> None:
        data = self.file_bytes("roster_file")
        if data is None:
            if "roster_file" not in self.errors:
                self.add_error("roster_file", _("Choose a file."))
            return
        try:
            self.plan = plan_roster(data)
        except FileError as error:
            self.add_lines("roster_file", error)
        else:
            self.print = self.plan.print

    def arguments(self) -> dict[str, Any]:
        return {"plan": self.plan, "send_email": self.cleaned_data.get("send_email", False)}
