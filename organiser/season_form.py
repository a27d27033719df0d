"""The form that creates a season, and only one that has been previewed."""

import dataclasses
import secrets
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from campaign.galaxy import MAX_PLANETS, MIN_GENERATED_PLANETS
from core.actions.idempotency import fingerprint
from core.files import FileError, read_upload
from core.ruleset import merged
from core.ruleset.values import LARGEST
from organiser import uploads
from organiser.summary import VENUES, galaxy_picture, season_facts
from organiser.timetable_form import TIMETABLE_FIELDS, TimetableFields
from seasons import plans
from seasons.presets import STANDARD, presets

FILES = ("galaxy_file", "ruleset_file")
# Each winning condition, and the key of its number.
CONDITIONS = {"domination": "percent", "ascension": "turns", "wealth": "credits", "last_turn": "turn"}
UNCHANGED = ("", _("as in the preset"))
MINUTES_IN_A_MONTH = 31 * 24 * 60
SECTIONS = (
    (_("Season"), ("preset", "name")),
    (_("Galaxy"), ("galaxy_file", "planets", "galaxy_seed")),
    (_("Rules and AI clans"), ("ruleset_file", "ai_clans", "ai_players", "battles", "report_minutes")),
    (_("Timetable"), TIMETABLE_FIELDS),
    (_("Winning conditions"), tuple(name for key, number in CONDITIONS.items() for name in (key, f"{key}_{number}"))),
)


def _preset_choices() -> list[tuple[str, str]]:
    language = get_language()
    ordered = sorted(presets().items(), key=lambda item: (item[1].ruleset.fought_elsewhere, -(item[1].hours or 0)))
    listed = {**dict(ordered), "": STANDARD}
    return [
        (key, f"{it.name.translated(language)}: {it.description.translated(language)}") for key, it in listed.items()
    ]


def _switch(label: Any, help_text: Any = "") -> forms.ChoiceField:
    choices = [UNCHANGED, ("on", _("on")), ("off", _("off"))]
    return forms.ChoiceField(label=label, help_text=help_text, required=False, choices=choices)


def _number(label: Any, least: int, most: int = LARGEST, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=least, max_value=most, **options)


def _file(label: Any, help_text: Any) -> forms.FileField:
    return forms.FileField(label=label, help_text=help_text, required=False, allow_empty_file=True)


class SeasonForm(TimetableFields):
    preset = forms.ChoiceField(label=_("Preset"), choices=_preset_choices, required=False, widget=forms.RadioSelect)
    name = forms.CharField(label=_("Name"), max_length=plans.LONGEST_NAME, required=False)
    galaxy_file = _file(_("Galaxy file"), _("JSON or PlanetWars XML. Without one, a galaxy is generated."))
    planets = _number(_("Planets to generate"), MIN_GENERATED_PLANETS, MAX_PLANETS)
    galaxy_seed = _number(_("Galaxy number"), 0, help_text=_("Another number gives another galaxy."))
    ruleset_file = _file(_("Ruleset file"), _("TOML that states what differs from the preset's rules."))
    ai_clans = _number(_("AI clans"), 0, plans.MOST_AI_CLANS)
    ai_players = _number(_("Players in each"), 1, plans.MOST_AI_PLAYERS)
    battles = forms.ChoiceField(label=_("Battles are fought"), required=False, choices=[UNCHANGED, *VENUES.items()])
    report_minutes = _number(_("Minutes for a referee's report"), 1, MINUTES_IN_A_MONTH)
    domination = _switch(_("Domination"), _("Hold a share of the planets, which falls over time."))
    domination_percent = _number(_("Percent of the planets"), 1, 100)
    ascension = _switch(_("Ascension"), _("Hold every artefact world and technology."))
    ascension_turns = _number(_("Turns to hold it"), 0)
    wealth = _switch(_("Wealth"), _("Own that many credits."))
    wealth_credits = _number(_("Credits"), 1)
    last_turn = _switch(_("Most planets at the last turn"))
    last_turn_turn = _number(_("Last turn"), 1)

    page_template = "organiser/new_season.html"
    unlogged = FILES

    def prepare(self) -> None:
        self.plan: plans.SeasonPlan | None = None
        self.kept: dict[str, dict[str, str]] = {}
        self.print = ""
        self.initial = {
            "preset": _preset_choices()[0][0],
            "galaxy_seed": secrets.randbelow(1_000_000),
            "time_zone": timezone.get_current_timezone_name(),
        }
        self.fields["reason"].required = "create" in self.data

    def clean(self) -> None:
        files: dict[str, Any] = {name: self._file_bytes(name) for name in FILES}
        if set(self.errors) - {"reason"}:
            return
        values = self.cleaned_data
        settings = {name: values[name] for name in ("preset", "name", "planets", "ai_clans", "ai_players")}
        try:
            timetable = self.timetable_over(plans.find_preset(values["preset"]).timetable)
            plan = plans.plan_season(
                **settings, **files, victory=self._victory(), timetable=timetable, seed=values["galaxy_seed"] or 0
            )
        except plans.PlanError as error:
            self.add_error(error.field if error.field in self.fields else None, str(error))
        else:
            self.plan = dataclasses.replace(plan, rules=merged({"autohost": self._refereeing()}, plan.rules))
            shown = {name: value for name, value in values.items() if name not in (*FILES, "reason", "name")}
            self.print = fingerprint(repr(shown), *(repr(self.kept.get(name)) for name in FILES))

    def is_confirmed(self) -> bool:
        return self.is_valid() and "create" in self.data and not self.changed_since_preview

    @property
    def changed_since_preview(self) -> bool:
        return "create" in self.data and self.data.get("previewed") != self.print

    def arguments(self) -> dict[str, Any]:
        """The season's chance gets a seed of its own, since the organiser knows the galaxy's."""
        assert self.plan
        return {"plan": dataclasses.replace(self.plan, seed=secrets.randbits(plans.SEED_BITS))}

    def details(self) -> str:
        return ", ".join([super().details(), *(f"{name}={file['name']}" for name, file in self.kept.items())])

    def sections(self) -> list[tuple[Any, list[dict[str, Any]]]]:
        return [
            (heading, [{"field": self[name], "kept": self.kept.get(name)} for name in names])
            for heading, names in SECTIONS
        ]

    def preview(self) -> dict[str, Any] | None:
        if self.plan is None:
            return None
        facts = season_facts(self.plan.rules, self.plan.timetable)
        return {
            "picture": galaxy_picture(self.plan.galaxy),
            "facts": [(_("AI clans"), self.plan.ai_clans), *facts],
        }

    def _file_bytes(self, name: str) -> bytes | None:
        """A new upload, or else the one that the last preview kept."""
        if upload := self.cleaned_data.get(name):
            try:
                data = read_upload(upload)
            except FileError as error:
                self.add_error(name, str(error))
                return None
            self.kept[name] = {"handle": uploads.keep(data), "name": upload.name}
            return data
        handle = self.data.get(f"{name}_kept")
        if not handle:
            return None
        if (earlier := uploads.fetch(handle)) is None:
            self.add_error(name, _("The upload is no longer here. Choose the file again."))
        else:
            label = "".join(filter(str.isprintable, self.data.get(f"{name}_name", "")[:255]))
            self.kept[name] = {"handle": handle, "name": label}
        return earlier

    def _refereeing(self) -> dict[str, Any]:
        changes: dict[str, Any] = {}
        if venue := self.cleaned_data["battles"]:
            changes["referee"] = venue == "elsewhere"
        if minutes := self.cleaned_data["report_minutes"]:
            changes["referee_deadline_minutes"] = minutes
        return changes

    def _victory(self) -> dict[str, dict[str, Any]]:
        victory: dict[str, dict[str, Any]] = {}
        for key, number in CONDITIONS.items():
            switch, value = self.cleaned_data[key], self.cleaned_data[f"{key}_{number}"]
            if value is not None:
                victory[key] = {number: value, "enabled": True}
            if switch:
                victory.setdefault(key, {})["enabled"] = switch == "on"
        return victory
