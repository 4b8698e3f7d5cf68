"""Sending notifications, marking them read, and counting the unread ones for every page."""

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import Notification, User
from accounts.services.lookup import viewer


def notify(user_id: int, text: str, path: str = "") -> None:
    """Tell a user something, with the page that it concerns."""
    Notification.objects.create(user_id=user_id, text=text, path=path)


def mark_read(user: User, up_to: int) -> None:
    """Mark the user's notifications as read up to this id, so that one arriving meanwhile stays unread."""
    user.notifications.filter(read=False, id__lte=up_to).update(read=True)


def notifications(request: HttpRequest) -> dict[str, object]:
    """Give templates the count of unread notifications, which is queried only if it is shown."""

    def unread() -> int:
        user = viewer(request)
        return user.notifications.filter(read=False).count() if user else 0

    return {"unread_notifications": SimpleLazyObject(unread)}
