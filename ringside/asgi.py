"""The site as an ASGI application, which is how `ringside serve` runs it."""

from django.core.wsgi import get_wsgi_application
from starlette.types import Receive, Scope, Send

from common.db import time_limits
from common.front import probe
from common.front.application import Front
from common.web import heartbeat

time_limits.limit_waits(time_limits.WHILE_PEOPLE_WAIT)
_front = Front(get_wsgi_application())


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    # A process that only imports this module serves nobody, so the heartbeat waits for a server's first call.
    heartbeat.start(probe.gets_through)
    await _front(scope, receive, send)
