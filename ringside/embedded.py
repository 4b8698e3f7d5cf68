"""The application that `ringside serve` runs: the site, with its workers and sweeps in the same process."""

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application

from common.background import exit_with_parent
from operations.worker import start_beat, start_workers


def application() -> WSGIHandler:
    exit_with_parent()
    site = get_wsgi_application()
    if settings.EMBEDDED_WORKER:
        start_workers()
        start_beat()
    return site
