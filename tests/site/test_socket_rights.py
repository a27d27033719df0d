"""The sockets, as every role. What a tab is sent has its tests in `tests/briefing/live`."""

import pytest
from channels.db import database_sync_to_async
from django.test import override_settings

from campaign.plans.markers import place_marker
from clans.services.board import write_post
from core.events import latest_event_id
from planetwars import sockets
from tests.site.rights import ANYONE, THE_CLAN
from tests.site.scene import ROLES, SETTINGS, Scene
from tests.support.sockets import PATIENCE_SECONDS, open_socket
from tests.support.world import fresh

pytestmark = pytest.mark.standalone

WHO_MAY_LISTEN = {"ws/events/": ANYONE, "ws/tab/": ANYONE, "ws/battles/<id:pk>/": ANYONE}


@pytest.fixture
def scene(transactional_db, time):
    """Committed, since sockets read the database from threads of their own."""
    with override_settings(**SETTINGS):
        return Scene()


def test_the_table_has_every_socket():
    assert {str(route.pattern) for route in sockets.websocket_urlpatterns} == set(WHO_MAY_LISTEN)


async def test_everybody_may_listen_but_only_the_clan_hears_of_its_news(scene):
    @database_sync_to_async
    def post_and_mark():
        write_post(player=scene.ada, text="Blue is next")
        place_marker(player=scene.ada, planet=scene.enemy_planet, kind="attack")
        return latest_event_id(fresh(scene.ada))

    for role in ROLES:
        player = scene.people[role]
        async with open_socket(f"/ws/battles/{scene.practice.pk}/", player) as battle:
            assert battle.accepted == (role in WHO_MAY_LISTEN["ws/battles/<id:pk>/"])
            assert str(scene.practice.seed) not in await battle.receive_from(PATIENCE_SECONDS)
        private = await post_and_mark()
        async with open_socket("/ws/events/", player) as news:
            assert news.accepted == (role in WHO_MAY_LISTEN["ws/events/"])
            greeting = await news.receive_json_from(PATIENCE_SECONDS)
            assert (greeting["latest"] == private) == (role in THE_CLAN), role
