"""The site as a WSGI application."""

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

from common.web import heartbeat

# Anyone can send X-Forwarded-For and X-Forwarded-Proto, so only a listed proxy's are believed.
application = wrap_wsgi_with_proxy_headers(get_wsgi_application(), settings.TRUSTED_PROXIES)
heartbeat.start()
