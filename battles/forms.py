"""The forms of the battle pages."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from battles.models import Battle, Side
from battles.services.practice import PRACTICE_LEVELS, SWARM
from campaign.battle_plans.forms import PlanForm
from campaign.models import Planet
from clans.models import Player
from core.models import Season
from core.web.fields import AmountField, LongSelect

FRIEND = "friend"
SIDE_NAMES = [(Side.ATTACKER.value, _("Attackers")), (Side.DEFENDER.value, _("Defenders"))]


class RoomForm(forms.Form):
    command = forms.ChoiceField(
        label=_("Who commands"),
        choices=[("person", _("In person")), ("autopilot", _("On autopilot"))],
        initial="person",
        widget=forms.RadioSelect,
    )
    mercenary = forms.BooleanField(
        label=_("Offer to fight anywhere"),
        required=False,
        help_text=_("Also take free seats in other clans' battles, and rise with insurgents."),
    )


class BattleFilterForm(forms.Form):
    planet = forms.CharField(label=_("Planet"), required=False, max_length=60)
    player = forms.CharField(label=_("Player"), required=False, max_length=150)
    kind = forms.ChoiceField(
        label=_("Kind"),
        required=False,
        choices=[
            ("", _("The campaign")),
            (Battle.Kind.INVASION, _("Invasions")),
            (Battle.Kind.INSURGENCY, _("Insurgencies")),
            (Battle.Kind.PRACTICE, _("Practice")),
        ],
    )
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[
            ("", _("Any")),
            (Battle.Status.RUNNING, _("Live")),
            (Side.ATTACKER, _("Attackers won")),
            (Side.DEFENDER, _("Defenders won")),
            (Battle.Status.CALLED_OFF, _("Called off")),
        ],
    )

    def fit_to_matches(self, *, insurgencies: bool) -> None:
        """For a season that is fought in another game."""
        kinds: Any = self.fields["kind"]
        results: Any = self.fields["result"]
        absent = (Battle.Kind.PRACTICE, *([] if insurgencies else [Battle.Kind.INSURGENCY]))
        kinds.choices = [
            choice for choice in kinds.choices if choice[0] not in absent or choice[0] == self["kind"].data
        ]
        results.choices = [*results.choices, ("draw", _("Draw"))]


class PracticeForm(forms.Form):
    against = forms.ChoiceField(
        label=_("Opponent"), choices=[(key, key) for key in (*PRACTICE_LEVELS, FRIEND)], initial=PRACTICE_LEVELS[0]
    )
    friend = forms.CharField(label=_("Your friend's name"), required=False, max_length=150)
    planet = forms.TypedChoiceField(label=_("Map"), required=False, coerce=int, empty_value=None, widget=LongSelect)
    side = forms.ChoiceField(label=_("Your side"), choices=SIDE_NAMES)

    def __init__(self, *args: Any, season: Season | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.planets = Planet.objects.filter(season=season)
        maps = self.planets.order_by("name").values_list("pk", "name", "map_document__lanes", "map_document__length")
        field = self.fields["planet"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [
            ("", _("Arena (an open field)")),
            *((pk, f"{name} ({lanes} × {length})") for pk, name, lanes, length in maps),
        ]

    def clean(self) -> None:
        if self.cleaned_data.get("against") != FRIEND or "friend" in self.errors:
            return
        try:
            self.opponent = Player.objects.get_by_natural_key(self.cleaned_data["friend"])
        except Player.DoesNotExist:
            self.add_error("friend", _("There is no player of that name."))

    def choices(self) -> dict[str, Any]:
        """The arguments of `start_practice`."""
        data = self.cleaned_data
        rival = {"opponent": self.opponent} if data["against"] == FRIEND else {"level": data["against"]}
        # Against the swarm the page hides the choice of side.
        side = Side.ATTACKER.value if data["against"] == SWARM else data["side"]
        return {**rival, "side": side, "planet": self.planets.filter(pk=data["planet"]).first()}


class OddsForm(PlanForm):
    commanders = AmountField(label=_("Commanders"))
