"""The site as an ASGI application, which is how `ringside serve` runs it."""

from django.core.wsgi import get_wsgi_application

from common.db import time_limits
from common.front import probe
from common.front.application import Front
from common.web import heartbeat

time_limits.limit_waits(time_limits.WHILE_PEOPLE_WAIT)
application = Front(get_wsgi_application())
heartbeat.start(probe.gets_through)
