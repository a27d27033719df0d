"""The production cache."""

import functools
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 3


def _forgiving(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingRedisCache.retry_at:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis is away, so this process caches by itself: %s", error)
                ForgivingRedisCache.retry_at = time.monotonic() + RETRY_SECONDS
        return getattr(LocMemCache("redis-stand-in", {}), name)(*args, **kwargs)

    return method


@functools.cache
def _shared_client(url: str) -> RedisCacheClient:
    return RedisCacheClient([url], **settings.REDIS_TIMEOUTS)


class ForgivingRedisCache(RedisCache):
    """Redis, or this process's memory while Redis is away, so that pages and rate limits keep working."""

    retry_at = 0.0

    @property
    def _cache(self) -> RedisCacheClient:
        # Django makes a backend for each request here, and each would open a connection of its own.
        return _shared_client(settings.REDIS_URL)

    def clear(self) -> None:
        """Only this cache's keys. Django's own would empty the whole Redis database."""
        with suppress(RedisError):
            client = self._cache.get_client(write=True)
            for key in client.scan_iter(self.make_key("*"), count=1000):
                client.unlink(key)

    add = _forgiving("add")
    get = _forgiving("get")
    set = _forgiving("set")
    touch = _forgiving("touch")
    delete = _forgiving("delete")
    has_key = _forgiving("has_key")
    incr = _forgiving("incr")
    get_many = _forgiving("get_many")
    set_many = _forgiving("set_many")
    delete_many = _forgiving("delete_many")
