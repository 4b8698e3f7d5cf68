"""The application that `ringside serve` runs: the site, with workers and sweeps if it has no broker."""

from wsgiref.types import WSGIApplication

from django.conf import settings

from common.background import exit_with_parent
from common.warming import settle_in
from operations.queues import keep_connections_between_tasks
from operations.worker import start_beat, start_workers
from ringside import wsgi


def application() -> WSGIApplication:
    exit_with_parent()
    settle_in()
    if settings.EMBEDDED_WORKER:
        keep_connections_between_tasks()
        start_workers()
        start_beat()
    site: WSGIApplication = wsgi.application
    return site
