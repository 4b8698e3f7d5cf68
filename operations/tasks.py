from celery import shared_task
from django.core.management import call_command


@shared_task
def clear_sessions() -> None:
    """Django keeps a session's row after it has expired."""
    call_command("clearsessions")
