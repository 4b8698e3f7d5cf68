"""The application that `ringside serve` runs: the site, with workers and sweeps if it has no broker."""

from django.conf import settings

from common.background import exit_with_parent
from common.front.application import Front
from common.web.warm_up import warm_up
from operations.serving.embedded_workers import start_beat, start_workers
from operations.serving.worker_processes import keep_connections_between_tasks
from ringside import asgi


def application() -> Front:
    exit_with_parent()
    warm_up()
    if settings.EMBEDDED_WORKER:
        keep_connections_between_tasks()
        start_workers()
        start_beat()
    return asgi.application
