"""The site as a WSGI application, for another server than `ringside serve`. Its pages poll for news."""

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

from common.db import time_limits
from common.front.plain_wsgi import with_body_limits
from common.web import heartbeat

time_limits.limit_waits(time_limits.WHILE_PEOPLE_WAIT)
# Anyone can send X-Forwarded-For and X-Forwarded-Proto, so only a listed proxy's are believed.
application = wrap_wsgi_with_proxy_headers(with_body_limits(get_wsgi_application()), settings.TRUSTED_PROXIES)
if settings.SHARES_CACHE:
    heartbeat.start()
