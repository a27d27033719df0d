"""With nobody acting, control stops changing."""

from itertools import combinations

import pytest
from django.db import transaction
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from campaign.models import ControlChange, Link, Structure
from campaign.services.shadow import recast_galaxy
from tests.campaign.helpers import assert_audit_is_clean
from tests.support.world import NAMES, make_clan, make_player, under_gate

PLANETS = st.sampled_from(NAMES)
# Near the militia and near each other, where shadow decides and ties happen.
HOLDINGS = st.lists(st.tuples(st.integers(0, 4), PLANETS, st.sampled_from([10, 40, 50, 60, 64, 200])), min_size=4)
SWAPPING = [(0, "Alpha", 60), (0, "Bravo", 50), (2, "Alpha", 50), (2, "Bravo", 60)]


@pytest.fixture
def players(world):
    return [world.ada, world.bob, world.cy, make_player("eve", make_clan("Green")), world.merc]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    links=st.sets(st.sampled_from(list(combinations(NAMES, 2))), min_size=3), holdings=HOLDINGS, wide=st.sets(PLANETS)
)
@example(links={("Alpha", "Bravo")}, holdings=SWAPPING, wide=set())
def test_control_settles_at_the_first_recast(world, players, links, holdings, wide):
    def control():
        under_gate(recast_galaxy)
        return list(world.season.planets.order_by("pk").values_list("clan", "owner")), ControlChange.objects.count()

    with transaction.atomic():
        Link.objects.all().delete()
        for a, b in sorted(links):
            Link.objects.create(season=world.season, a=world.planet(a), b=world.planet(b))
        Structure.objects.filter(kind="wormhole", planet__name__in=wide).update(level=2)
        for player, name, points in holdings:
            world.give_influence(players[player], name, points)

        settled = control()
        assert [control() for _ in range(3)] == [settled] * 3
        assert_audit_is_clean()
        transaction.set_rollback(True)
