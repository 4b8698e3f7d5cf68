"""The site as an ASGI application, which is how `ringside serve` runs it."""

from common.front.application import Front
from ringside import wsgi

application = Front(wsgi.application)
