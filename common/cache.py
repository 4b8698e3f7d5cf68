"""The cache that a site's processes share in Redis."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

RETRY_SECONDS = 5

logger = logging.getLogger(__name__)
# By address, for the whole process: Django makes a cache object for each thread.
_retry_at: dict[str, float] = {}


def _with_stand_in(operation: str) -> Callable[..., Any]:
    def call(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= _retry_at.get(self.address, 0):
            try:
                return getattr(RedisCache, operation)(self, *args, **kwargs)
            except RedisError as error:
                _retry_at[self.address] = time.monotonic() + RETRY_SECONDS
                logger.warning("Redis failed, so this process uses a cache of its own for now: %s", error)
        return getattr(self.stand_in, operation)(*args, **kwargs)

    return call


class SharedCache(RedisCache):
    """Uses Redis, or this process's memory while Redis is down, so that the site and its limits go on."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, {"OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1}} | params)
        self.address = server
        self.stand_in = LocMemCache(server, params | {"OPTIONS": {"MAX_ENTRIES": 10_000}})

    add = _with_stand_in("add")
    get = _with_stand_in("get")
    set = _with_stand_in("set")
    touch = _with_stand_in("touch")
    delete = _with_stand_in("delete")
    incr = _with_stand_in("incr")
    has_key = _with_stand_in("has_key")
    get_many = _with_stand_in("get_many")
    set_many = _with_stand_in("set_many")
    delete_many = _with_stand_in("delete_many")
    clear = _with_stand_in("clear")
