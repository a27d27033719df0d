"""Planets, links and structures, which can be edited until the season starts."""

from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from campaign.admin import forms
from campaign.models import Link, Planet, Structure
from campaign.services import galaxy_editing
from core.actions.current_season import current_season
from core.admin import RecordAdmin, SeasonFilter, choice_filter, operation, page_of
from core.models import Season
from core.ruleset.structures import Kind


def before_the_start(row: Planet | Link | Structure | None) -> bool:
    season = row.season if row else current_season()
    return season is not None and season.status == Season.Status.PREPARING


@admin.register(Planet)
class PlanetAdmin(RecordAdmin):
    list_display = ("name", "number", "system", "season", "clan", "owner", "artefact", "chickens", "external_map")
    list_filter = (SeasonFilter, "artefact", "chickens")
    search_fields = ("name", "system", "external_map", "clan__name")
    ordering = ("-season_id", "number")
    hidden = ("map_document",)
    leading = ("links", "buildings", "battlefield")
    public_page = "planet"

    @admin.display(description=_("links"))
    def links(self, planet: Planet) -> str:
        links = Link.objects.filter(Q(a=planet) | Q(b=planet)).select_related("a", "b").order_by("pk")
        return _chips((link, link.b if link.a_id == planet.pk else link.a) for link in links)

    @admin.display(description=_("structures"))
    def buildings(self, planet: Planet) -> str:
        rules, language = planet.season.rules, get_language()
        structures = planet.structures.order_by("site", "pk")
        return _chips((each, each.type_in(rules).name_at(each.level).translated(language)) for each in structures)

    @admin.display(description=_("battlefield"))
    def battlefield(self, planet: Planet) -> str:
        facts = {"lanes": planet.map.lanes, "fields": planet.map.length, "sites": len(planet.map.sites)}
        return _("Lanes: %(lanes)s. Fields: %(fields)s. Sites: %(sites)s.") % facts

    @operation(
        _("Add a planet"),
        _("It gets a battlefield of its own, a wormhole and one link."),
        form=forms.NewPlanetForm,
        offered=before_the_start,
        on_list=True,
    )
    def create_planet(self, request: HttpRequest, **values: Any) -> Planet:
        return galaxy_editing.add_planet(**values)

    @operation(_("Edit"), _("Rename or move the planet."), form=forms.PlanetForm, offered=before_the_start)
    def edit_planet(self, request: HttpRequest, planet: Planet, **values: Any) -> None:
        galaxy_editing.edit_planet(planet=planet, **values)

    @operation(_("Add a link"), _("Links have no direction."), form=forms.LinkForm, offered=before_the_start)
    def link_planet(self, request: HttpRequest, planet: Planet, neighbour: Planet) -> None:
        galaxy_editing.add_link(planet=planet, neighbour=neighbour)

    @operation(
        _("Add a structure"),
        _("It is free. An artefact makes the planet an artefact world."),
        form=forms.NewStructureForm,
        offered=before_the_start,
    )
    def place_structure(self, request: HttpRequest, planet: Planet, **values: Any) -> None:
        galaxy_editing.add_structure(planet=planet, **values)

    @operation(
        _("Name its map in the other game"),
        _("In a referee season, players and referees see this name with each battle on the planet."),
        form=forms.ExternalMapForm,
        offered=lambda planet: planet.season == current_season(),
    )
    def name_external_map(self, request: HttpRequest, planet: Planet, external_map: str) -> None:
        galaxy_editing.name_external_map(planet=planet, external_map=external_map)

    @operation(
        _("Remove"),
        _("Its links and structures go with it, and its moons become planets."),
        offered=before_the_start,
        destructive=True,
    )
    def remove_planet(self, request: HttpRequest, planet: Planet) -> None:
        galaxy_editing.remove_planet(planet=planet)


@admin.register(Link)
class LinkAdmin(RecordAdmin):
    list_display = ("id", "a", "b", "season")
    list_filter = (SeasonFilter,)
    search_fields = ("a__name", "b__name")

    @operation(
        _("Remove"), _("All planets must still be connected without it."), offered=before_the_start, destructive=True
    )
    def remove_link(self, request: HttpRequest, link: Link) -> Planet:
        galaxy_editing.remove_link(link=link)
        return link.a


@admin.register(Structure)
class StructureAdmin(RecordAdmin):
    list_display = ("type", "planet", "season", "level", "site", "health_percent", "captor")
    list_filter = (SeasonFilter, choice_filter("kind", _("kind"), lambda: Kind))
    search_fields = ("type", "planet__name")

    @operation(_("Edit"), _("Change its level or its site."), form=forms.StructureForm, offered=before_the_start)
    def edit_structure(self, request: HttpRequest, structure: Structure, **values: Any) -> None:
        galaxy_editing.edit_structure(structure=structure, **values)

    @operation(
        _("Remove"),
        _("Its site is free again."),
        offered=lambda structure: before_the_start(structure) and structure.kind != Kind.WORMHOLE,
        destructive=True,
    )
    def remove_structure(self, request: HttpRequest, structure: Structure) -> Planet:
        galaxy_editing.remove_structure(structure=structure)
        return structure.planet


def _chips(rows: Any) -> str:
    return format_html_join(" ", '<a class="chip" href="{}">{}</a>', ((page_of(row), name) for row, name in rows))
