"""The periodic task that deletes expired sessions."""

from datetime import timedelta

from celery import current_app
from django.contrib.sessions.models import Session
from django.utils import timezone


def test_a_sweep_deletes_the_sessions_that_have_expired(db, settings):
    for key, days in (("old", -1), ("new", 1)):
        Session.objects.create(session_key=key, expire_date=timezone.now() + timedelta(days=days))
    current_app.loader.import_default_modules()

    current_app.tasks[settings.CELERY_BEAT_SCHEDULE["clear-sessions"]["task"]]()

    assert [session.pk for session in Session.objects.all()] == ["new"]
