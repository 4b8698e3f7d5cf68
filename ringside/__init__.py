"""Settings, URLs, the Celery app and the `ringside` command: wiring only."""

from ringside.celery import app as celery_app

__all__ = ["celery_app"]
