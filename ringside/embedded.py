"""The application that `ringside serve` runs: the site, with workers and sweeps if it has no broker."""

from django.conf import settings
from starlette.types import ASGIApp

from common.background import exit_with_parent
from common.front import probe
from common.web import heartbeat
from common.web.warm_up import warm_up
from operations.serving.embedded_workers import start_beat, start_workers
from operations.serving.worker_processes import keep_connections_between_tasks
from ringside import asgi


def application() -> ASGIApp:
    exit_with_parent()
    warm_up()
    heartbeat.start(probe.gets_through)
    if settings.EMBEDDED_WORKER:
        keep_connections_between_tasks()
        start_workers()
        start_beat()
    return asgi.application
