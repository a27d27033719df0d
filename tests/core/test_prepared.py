from datetime import datetime

from campaign.models import Planet
from core.fast_queries.cached_sql import cached_sql
from core.models import Season


@cached_sql
def planets_among(season_id, planet_ids):
    planets = Planet.objects.filter(pk__in=planet_ids, season=season_id, artefact=False).order_by("number")
    return planets.values_list("name")


@cached_sql
def season_facts(season_id):
    return Season.objects.filter(pk=season_id).values_list("started_at", "timetable_document", "paused_at")


def test_each_call_gets_its_own_ids_whatever_their_order_in_the_sql(world):
    season, ids = world.season.pk, {planet.name: planet.pk for planet in Planet.objects.all()}
    assert planets_among(season, [ids["Delta"], ids["Alpha"]]) == [("Alpha",), ("Delta",)]
    assert planets_among(season, {ids["Foxtrot"], ids["Bravo"]}) == [("Bravo",)]
    assert planets_among(season, [ids["Echo"]]) == [("Echo",)]
    assert planets_among(season + 1, [ids["Echo"]]) == []
    assert planets_among(season, []) == []


def test_values_come_as_the_orm_gives_them(world):
    [row] = season_facts(world.season.pk)
    assert row == Season.objects.values_list("started_at", "timetable_document", "paused_at").get()
    assert (type(row[0]), type(row[1])) == (datetime, dict)
