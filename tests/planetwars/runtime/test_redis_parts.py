"""The cache, the pushes and the gate's times, with Redis there and with Redis gone."""

import asyncio

import pytest
from channels.layers import get_channel_layer

from core.events.push import push
from planetwars.ops import gate_times
from planetwars.ops.cache import ForgivingRedisCache
from tests.support.services import Redis
from tests.support.site import wait_until

pytestmark = pytest.mark.redis


@pytest.fixture
def broker(settings, monkeypatch):
    monkeypatch.setattr(ForgivingRedisCache, "retry_at", 0.0)
    with Redis() as server:
        settings.REDIS_URL, settings.EMBEDDED = server.url, False
        layer = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [server.url]}}
        settings.CHANNEL_LAYERS = {"default": layer}
        yield server


def test_the_cache_keeps_counting_without_redis(broker):
    cache = ForgivingRedisCache("", {})
    cache.set("kept-in-redis", 1)
    assert cache.incr("kept-in-redis") == 2
    broker.kill()
    assert cache.get("kept-in-redis") is None
    assert cache.add("failed-logins", 0)
    assert cache.incr("failed-logins") == 1


async def test_pushes_are_dropped_without_redis_and_resume_with_it(broker, caplog):
    broker.kill()
    push("listeners", {"type": "lost"})
    wait_until(lambda: "Pushes are being dropped" in caplog.text)
    broker.start()
    layer = get_channel_layer()
    channel = await layer.new_channel()
    await layer.group_add("listeners", channel)
    push("listeners", {"type": "heard"})
    assert await asyncio.wait_for(layer.receive(channel), 60) == {"type": "heard"}
    await layer.flush()


def test_gate_times_add_up_over_processes(broker):
    one, other = gate_times._Tally(), gate_times._Tally()
    one.add({"0.01": 1, "sum": 0.25})
    other.add({"0.01": 2, "sum": 0.5})
    wait_until(lambda: one.totals() == {"0.01": 3, "sum": 0.75})
