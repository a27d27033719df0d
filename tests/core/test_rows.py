import pytest

from campaign.models import Planet
from core import clock
from core.fast_queries import rows
from core.fast_queries.rows import insert_rows, read_rows, save_fields
from core.models import Event, Job


def test_rows_are_read_as_the_orm_reads_them(world):
    wanted = [world.planet("Delta").pk, world.planet("Alpha").pk]
    found = read_rows(Planet, season_id=world.season.pk, pk__in=wanted)
    assert [(planet.name, planet.biome) for planet in found] == [("Alpha", "terran"), ("Delta", "terran")]


def test_only_the_named_fields_are_saved(world):
    planet = world.planet("Alpha")
    planet.name, planet.clan, planet.owner, planet.map_document = "Other", world.red, world.ada, {"look": "50%s"}
    save_fields(planet, "clan", "owner", "map_document")
    stored = Planet.objects.values_list("name", "clan", "owner", "map_document").get(pk=planet.pk)
    assert stored == ("Alpha", world.red.pk, world.ada.pk, {"look": "50%s"})


def test_saving_a_row_that_is_gone_fails(db):
    with pytest.raises(LookupError, match="no planet 7"):
        save_fields(Planet(pk=7, name="Gone"), "name")


@pytest.mark.both_databases
@pytest.mark.parametrize("batch", [2, rows.FEWEST_AS_JSON])
def test_inserted_rows_get_their_own_ids_across_batches(db, monkeypatch, batch):
    monkeypatch.setattr(rows, "ROWS_AN_INSERT", batch)
    params = {"name": 'O\'Neil \\ %s "ü" 🚀', "large": 2**62 + 1, "none": None}
    events = [Event(kind="probe", params=params | {"number": number}) for number in range(2 * batch + 1)]
    insert_rows(events)
    stored = Event.objects.filter(kind="probe").order_by("pk").values_list("pk", "params", "created_at")
    assert list(stored) == [(event.pk, event.params, event.created_at) for event in events]


@pytest.mark.both_databases
@pytest.mark.parametrize("others", [0, rows.FEWEST_AS_JSON])
def test_a_row_that_exists_is_renewed_in_the_named_fields_only(db, others):
    first = Job.objects.create(kind="probe", object_id=0, due_at=clock.now(), ticket=1, attempts=3)
    again = [Job(kind="probe", object_id=n, due_at=clock.now(), ticket=2**62 + 1) for n in range(others + 1)]
    insert_rows(again, unique=["kind", "object_id"], renew=["ticket"])
    assert again[0].pk == first.pk
    stored = Job.objects.filter(kind="probe").order_by("object_id").values_list("ticket", "attempts", "leased_until")
    assert list(stored) == [(2**62 + 1, 3, None), *[(2**62 + 1, 0, None)] * others]
