"""The forms that edit a galaxy."""

from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from campaign.galaxy.document import LONGEST_NAME
from campaign.models import Planet
from core.actions.current_season import current_season
from core.admin import OperationForm
from core.ruleset.maps import BIOMES


class PlanetField(forms.CharField):
    """A planet of the current season, typed by name or number, as a list of thousands would be of no use."""

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("help_text", _("Its name, or its number like #12."))
        super().__init__(**kwargs)

    def clean(self, value: Any) -> Planet | None:
        typed = super().clean(value)
        if not typed:
            return None
        planets = Planet.objects.filter(season=current_season()).order_by("number")
        digits = typed.removeprefix("#")
        found = list(planets.filter(name__iexact=typed)[:10])
        if not found and digits.isascii() and digits.isdecimal() and len(digits) < 10:
            found = list(planets.filter(number=int(digits)))
        if not found:
            raise forms.ValidationError(_("This season has no planet “%(name)s”."), params={"name": typed})
        if len(found) > 1:
            numbers = ", ".join(f"#{planet.number}" for planet in found)
            message = _("Several planets have that name. Type one of their numbers: %(numbers)s.")
            raise forms.ValidationError(message, params={"numbers": numbers})
        return found[0]


class PlaceForm(OperationForm):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    system = forms.CharField(label=_("Star system"), max_length=LONGEST_NAME, required=False)
    x = forms.FloatField(label="x", min_value=0, max_value=1, help_text=_("From 0 at the left to 1 at the right."))
    y = forms.FloatField(label="y", min_value=0, max_value=1, help_text=_("From 0 at the top to 1 at the bottom."))


class NewPlanetForm(PlaceForm):
    neighbour = PlanetField(label=_("Linked to"))


class PlanetForm(PlaceForm):
    moon_of = PlanetField(label=_("Moon of"), required=False)
    biome = forms.ChoiceField(label=_("Biome"), choices=[(biome, biome) for biome in BIOMES])
    chickens = forms.BooleanField(label=_("Chickens"), required=False)

    def prepare(self) -> None:
        planet = self.subject
        self.initial = {name: getattr(planet, name) for name in ("name", "system", "x", "y", "biome", "chickens")}
        self.initial["moon_of"] = f"#{planet.moon_of.number}" if planet.moon_of else ""


class ExternalMapForm(OperationForm):
    external_map = forms.CharField(label=_("Map in the other game"), max_length=LONGEST_NAME, required=False)

    def prepare(self) -> None:
        self.initial = {"external_map": self.subject.external_map}


class LinkForm(OperationForm):
    neighbour = PlanetField(label=_("Link to"))


class SiteForm(OperationForm):
    level = forms.IntegerField(label=_("Level"), min_value=1, initial=1)
    site = forms.IntegerField(
        label=_("Site"), min_value=0, required=False, help_text=_("Counted from 0. Empty takes the first free one.")
    )


class StructureForm(SiteForm):
    def prepare(self) -> None:
        self.initial = {"level": self.subject.level, "site": self.subject.site}


class NewStructureForm(SiteForm):
    type_key = forms.ChoiceField(label=_("Structure"))

    field_order = ("type_key",)

    def prepare(self) -> None:
        field: Any = self.fields["type_key"]
        types = self.subject.season.rules.structure_types.values()
        field.choices = [(type_.key, type_.name.translated(get_language())) for type_ in types]
