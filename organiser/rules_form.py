"""The form that changes a season's rules, and only as it has previewed."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.actions.idempotency import fingerprint
from core.actions.refusals import Refusal
from core.files import FileError
from core.files.rulesets import read_ruleset
from core.ruleset import merged
from core.web.fields import LinesField
from organiser.switches import switched_off, switching, without_field
from organiser.uploads import PreviewedForm, file_field
from seasons.rule_changes.services import LONGEST_NOTE, Report, preview_rules

LONGEST_TEXT = 100_000


class RulesForm(PreviewedForm):
    without = without_field()
    ruleset_text = LinesField(
        label=_("Other rules"),
        required=False,
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false", "placeholder": "ships.hangar = 4"}),
        help_text=_("TOML that states what differs from the present rules."),
    )
    ruleset_file = file_field(_("Ruleset file"), _("TOML that states what differs from the present rules."))
    note = LinesField(
        label=_("A word to the players"),
        required=False,
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 2}),
        help_text=_("It stands beside the change, on the site and in the public webhook."),
    )

    page_template = "organiser/change_rules.html"
    unlogged: tuple[str, ...] = ("without", "ruleset_text", "note")

    def prepare(self) -> None:
        super().prepare()
        self.report: Report | None = None
        self.initial = {"without": switched_off(self.subject.rules)}

    def clean(self) -> None:
        """The checkboxes first, then the file over them, then the text."""
        season, file = self.subject, self.file_bytes("ruleset_file")
        if set(self.errors) - {"reason"}:
            return
        off = self.cleaned_data["without"]
        self.rules = merged(switching(off=off, on=set(switched_off(season.rules)) - set(off)), season.rules)
        for name, data in (("ruleset_file", file), ("ruleset_text", self.cleaned_data["ruleset_text"].encode())):
            try:
                self.rules = read_ruleset(data, base=self.rules) if data else self.rules
            except FileError as error:
                self.add_lines(name, error)
                return
        try:
            self.report = preview_rules(season=season, rules=self.rules, based_on=season.ruleset_id)
        except Refusal as refusal:
            self.add_error(None, str(refusal))
        else:
            self.print = fingerprint(repr(self.report.differences))

    def arguments(self) -> dict[str, Any]:
        return {"rules": self.rules, "based_on": self.subject.ruleset_id, "note": self.cleaned_data["note"]}

    def details(self) -> str:
        return ", ".join(difference.key for difference in self.report.differences) if self.report else ""
