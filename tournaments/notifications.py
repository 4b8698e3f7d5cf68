"""Notifying an event's entrants and organisers.

A notification is kept, so its text names nobody: a name could not be withdrawn from it.
"""

from collections.abc import Iterable

from django.urls import reverse

from accounts.models import Notification, User
from tournaments.models import Entry, Tournament


def tell(event: Tournament, news: Iterable[tuple[Entry, str]], path: str = "") -> None:
    """Send each entrant their own text, after the event's name. Bots are skipped."""
    Notification.objects.bulk_create(
        Notification(
            user_id=entry.user_id, text=f"{event.name}: {text}", path=path or event.get_absolute_url()
        )
        for entry, text in news
        if entry.user_id
    )


def tell_all(event: Tournament, entries: Iterable[Entry], text: str, path: str = "") -> None:
    """Send all of these entrants the same text."""
    tell(event, ((entry, text) for entry in entries), path)


def tell_organisers(event: Tournament, text: str, path: str = "", but: User | None = None) -> None:
    """Tell each organiser, except `but`, unless they have the same news still unread."""
    text, path = f"{event.name}: {text}", path or reverse("tournaments:desk", args=[event.pk])
    told = Notification.objects.filter(user__organised=event, read=False, text=text, path=path)
    Notification.objects.bulk_create(
        Notification(user=user, text=text, path=path)
        for user in event.organisers.exclude(pk__in=told.values("user"))
        if user != but
    )
