"""The guided path that creates a season. It is one form, of which each step shows a part."""

import dataclasses
import secrets
from base64 import b64encode
from typing import Any

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from campaign.galaxy import MAX_PLANETS, MIN_GENERATED_PLANETS
from campaign.services.announcements import LONGEST_HOUSE_RULES
from clans.services.factions import MOST_FACTIONS
from clans.texts import clean_name
from core import clock
from core.actions.current_season import current_season
from core.actions.idempotency import fingerprint
from core.actions.refusals import Refusal
from core.models import Season
from core.ruleset.campaign import FEWEST_ARTEFACTS, MOST_ARTEFACTS
from core.ruleset.values import LARGEST
from core.web.fields import LinesField
from organiser.announcement_forms import markdown_field
from organiser.editor.document import planned_map
from organiser.new_war import WarPlan, plan_war
from organiser.roster.forms import email_field, roster_field
from organiser.summary import BATTLE_RULES, FOUNDING, PLACEMENTS, VENUES, length_sentences, season_facts
from organiser.switches import switching, without_field
from organiser.timetable_form import TIMETABLE_FIELDS, TimetableFields
from organiser.uploads import PreviewedForm, file_field
from seasons import plans
from seasons.owners import ai_owner
from seasons.presets import STANDARD, presets

FILES = ("galaxy_file", "ruleset_file", "roster_file", "backdrop_file")
# Each winning condition, and the key of its number.
CONDITIONS = {"domination": "percent", "ascension": "turns", "wealth": "credits", "last_turn": "turn"}
VICTORY_FIELDS = tuple(name for key, number in CONDITIONS.items() for name in (key, f"{key}_{number}"))
UNCHANGED = ("", _("as in the preset"))
MINUTES_IN_A_MONTH = 31 * 24 * 60
# Each step's title and sections. All but a step's first section are folded away.
STEPS: tuple[tuple[Any, dict[Any, tuple[str, ...]]], ...] = (
    (
        _("What"),
        {
            _("What kind of war?"): ("preset", "battle_rules", "name"),
            _("Simple rules"): ("without",),
            _("House rules"): ("house_rules",),
            _("Other rules"): ("battles", "report_minutes", "ruleset_file"),
        },
    ),
    (
        _("Who"),
        {
            _("Who plays?"): ("roster_file", "send_email", "factions", "placement"),
            _("AI clans"): ("ai_clans", "ai_players"),
        },
    ),
    (
        _("Where"),
        {_("Where is it fought?"): ("galaxy_file", "backdrop_file", "planets", "galaxy_seed", "homes", "artefacts")},
    ),
    (_("When"), {_("When do turns fall?"): TIMETABLE_FIELDS, _("Winning conditions"): VICTORY_FIELDS}),
    (_("Preview"), {}),
)
PREVIEW = len(STEPS) - 1
STEP_OF = {name: step for step, (_title, parts) in enumerate(STEPS) for names in parts.values() for name in names}
STEP_OF |= {"timetable": STEP_OF["times"], "victory": STEP_OF["domination"]}


def _preset_choices() -> list[tuple[Any, list[tuple[str, str]]]]:
    language = get_language()
    here, elsewhere = list[tuple[str, str]](), list[tuple[str, str]]()
    for key, preset in [*sorted(presets().items(), key=lambda item: -(item[1].hours or 0)), ("", STANDARD)]:
        label = f"{preset.name.translated(language)}: {preset.description.translated(language)}"
        (elsewhere if preset.ruleset.fought_elsewhere else here).append((key, label))
    return [(_("Lane battles on this site"), here), (_("Matches in another game"), elsewhere)]


def _switch(label: Any, help_text: Any = "") -> forms.ChoiceField:
    choices = [UNCHANGED, ("on", _("on")), ("off", _("off"))]
    return forms.ChoiceField(label=label, help_text=help_text, required=False, choices=choices)


def _number(label: Any, least: int, most: int = LARGEST, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=least, max_value=most, **options)


class SeasonForm(PreviewedForm, TimetableFields):
    preset = forms.ChoiceField(label=_("Preset"), choices=_preset_choices, required=False, widget=forms.RadioSelect)
    battle_rules = forms.ChoiceField(
        label=_("Lane battles"),
        required=False,
        choices=[UNCHANGED, *BATTLE_RULES.items()],
        help_text=_("Brisk battles start at once and use every unit. Classic ones open with a long build-up."),
    )
    name = forms.CharField(label=_("Name"), max_length=plans.LONGEST_NAME, required=False)
    without = without_field()
    house_rules = markdown_field(_("House rules"), LONGEST_HOUSE_RULES, rows=8)
    battles = forms.ChoiceField(label=_("Battles are fought"), required=False, choices=[UNCHANGED, *VENUES.items()])
    report_minutes = _number(_("Minutes for a referee's report"), 1, MINUTES_IN_A_MONTH)
    ruleset_file = file_field(_("Ruleset file"), _("TOML that states what differs from the preset's rules."))

    roster_file = roster_field()
    send_email = email_field()
    factions = LinesField(
        label=_("Factions"),
        max_length=10_000,
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text=_("One name a line, if the roster does not name them."),
    )
    placement = forms.ChoiceField(
        label=_("Players without a clan"),
        required=False,
        widget=forms.RadioSelect,
        initial="",
        choices=[
            ("", _("choose a faction if you name any here, and otherwise found clans")),
            ("founding", FOUNDING),
            *PLACEMENTS.items(),
        ],
    )
    ai_clans = _number(_("AI clans"), 0, plans.MOST_AI_CLANS)
    ai_players = _number(_("Players in each"), 1, plans.MOST_AI_PLAYERS)

    galaxy_file = file_field(
        _("Galaxy file"),
        _(
            "CSV with the column name, and any of x, y, links, owner, map and structures; or JSON or PlanetWars XML. "
            "Without one, a galaxy is generated."
        ),
    )
    backdrop_file = file_field(_("Backdrop"), _("PNG, JPEG or WebP, up to 10 MB and 8,192 pixels."))
    planets = _number(_("Planets to generate"), MIN_GENERATED_PLANETS, MAX_PLANETS)
    galaxy_seed = _number(_("Galaxy number"), 0, help_text=_("Another number gives another galaxy."))
    homes = _number(
        _("Planets for each faction"),
        0,
        plans.MOST_HOME_PLANETS,
        help_text=_("They are dealt if the galaxy names no owners. Empty is 1 if you named factions, and otherwise 0."),
    )
    artefacts = _number(
        _("Artefact worlds"), 0, MOST_ARTEFACTS, help_text=_("At least 3, or 0 for none and no ascension.")
    )

    domination = _switch(_("Domination"), _("Hold a share of the planets, which falls over time."))
    domination_percent = _number(_("Percent of the planets"), 1, 100)
    ascension = _switch(_("Ascension"), _("Hold every artefact world and technology."))
    ascension_turns = _number(_("Turns to hold it"), 0)
    wealth = _switch(_("Wealth"), _("Own that many credits."))
    wealth_credits = _number(_("Credits"), 1)
    last_turn = _switch(_("Most planets at the last turn"))
    last_turn_turn = _number(_("Last turn"), 1)

    page_template = "organiser/new_season.html"
    unlogged: tuple[str, ...] = ("house_rules", "factions")

    def prepare(self) -> None:
        super().prepare()
        self.war: WarPlan | None = None
        self.blamed = ""
        self.initial = {
            "preset": _preset_choices()[0][1][0][0],
            "galaxy_seed": secrets.randbelow(1_000_000),
            "time_zone": timezone.get_current_timezone_name(),
            "reason": _("A new season"),
        }
        if not settings.EMAIL_ENABLED:
            del self.fields["send_email"]

    @property
    def plan(self) -> plans.SeasonPlan | None:
        return self.war.season if self.war else None

    @property
    def open_season(self) -> Season | None:
        season = current_season()
        return season if season and season.status != Season.Status.ENDED else None

    def clean_factions(self) -> list[str]:
        try:
            names = [clean_name(line) for line in self.cleaned_data["factions"].splitlines() if line.strip()]
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        if len(names) > MOST_FACTIONS:
            raise forms.ValidationError(_("a season has at most %(most)s factions"), params={"most": MOST_FACTIONS})
        return names

    def clean_artefacts(self) -> int | None:
        if 0 < (self.cleaned_data["artefacts"] or 0) < FEWEST_ARTEFACTS:
            raise forms.ValidationError(self.fields["artefacts"].help_text)
        return self.cleaned_data["artefacts"]

    def clean(self) -> None:
        files: dict[str, Any] = {name: self.file_bytes(name) for name in FILES}
        if set(self.errors) - {"reason"}:
            return
        values = self.cleaned_data
        plain = ("preset", "name", "planets", "ai_clans", "ai_players", "factions", "house_rules", "homes")
        try:
            self.war = plan_war(
                **{name: values[name] for name in plain},
                **files,
                battle_rules=values["battle_rules"],
                changes=self._rule_changes(),
                victory=self._victory(),
                timetable=self.timetable_over(plans.find_preset(values["preset"]).timetable),
                seed=values["galaxy_seed"] or 0,
            )
        except plans.PlanError as error:
            self.blamed = error.field
            self.add_lines(error.field if error.field in self.fields else None, error)
        else:
            shown = {name: value for name, value in values.items() if name not in (*FILES, "reason", "name")}
            roster = self.war.roster.print if self.war.roster else ""
            self.print = fingerprint(repr(shown), roster, *(repr(self.kept.get(name)) for name in FILES))

    def arguments(self) -> dict[str, Any]:
        """The season's chance gets a seed of its own, since the organiser knows the galaxy's."""
        assert self.war
        season = dataclasses.replace(self.war.season, seed=secrets.randbits(plans.SEED_BITS))
        return {"plan": dataclasses.replace(self.war, season=season), "send_email": self.cleaned_data.get("send_email")}

    @property
    def step(self) -> int:
        """The one that was asked for, unless a step before it has a mistake."""
        if not self.is_bound:
            return 0
        asked = {str(step): step for step in range(PREVIEW)}.get(self.data.get("step", ""), PREVIEW)
        return min(asked, *(STEP_OF.get(name, PREVIEW) for name in (*self.errors, self.blamed)))

    @property
    def at_preview(self) -> bool:
        return self.step == PREVIEW

    def steps(self) -> list[dict[str, Any]]:
        def section(heading: Any, names: tuple[str, ...]) -> dict[str, Any]:
            fields = [(self[name], self.kept.get(name)) for name in names if name in self.fields]
            in_use = any(kept or field.errors or (self.is_bound and field.data) for field, kept in fields)
            return {"heading": heading, "fields": fields, "open": in_use}

        return [{"title": title, "sections": [section(*part) for part in parts.items()]} for title, parts in STEPS]

    def preview(self) -> dict[str, Any] | None:
        if self.war is None:
            return None
        plan, backdrop = self.war.season, None
        if plan.backdrop:
            backdrop = {"url": f"data:image/webp;base64,{b64encode(plan.backdrop[0]).decode()}"}
            backdrop |= plan.backdrop[1]._asdict()
        tags = {name: tag or name for name, tag in plan.factions}
        tags |= {name: name for name in map(ai_owner, range(plan.ai_clans))}
        length, warnings = length_sentences(plan.preset, plan.rules, plan.timetable, clock.now())
        facts = [(_("AI clans"), plan.ai_clans), *season_facts(plan.rules, plan.timetable)]
        return {
            "map": planned_map(plan.galaxy, plan.rules, tags, backdrop),
            "facts": [(_("Length, if it starts now"), length), *facts] if length else facts,
            "warnings": [*warnings, *self.war.warnings],
            "roster": self.war.roster,
        }

    def _rule_changes(self) -> dict[str, dict[str, Any]]:
        """What the fields lay over the preset and the ruleset file."""
        values = self.cleaned_data
        placement, venue = values["placement"], values["battles"]
        changes = {
            ("autohost", "referee"): venue == "elsewhere" if venue else None,
            ("autohost", "referee_deadline_minutes"): values["report_minutes"],
            ("clans", "founding"): placement == "founding" if placement else None,
            ("clans", "placement"): placement if placement in PLACEMENTS else None,
            ("galaxy", "artefacts"): values["artefacts"],
        }
        tables = switching(off=values["without"])
        for (table, key), value in changes.items():
            if value is not None:
                tables.setdefault(table, {})[key] = value
        return tables

    def _victory(self) -> dict[str, dict[str, Any]]:
        victory: dict[str, dict[str, Any]] = {}
        for key, number in CONDITIONS.items():
            switch, value = self.cleaned_data[key], self.cleaned_data[f"{key}_{number}"]
            if value is not None:
                victory[key] = {number: value, "enabled": True}
            if switch:
                victory.setdefault(key, {})["enabled"] = switch == "on"
        return victory
