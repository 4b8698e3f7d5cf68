"""Reads a user's notifications, marks them read, and counts the unread ones for every page."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import Notification, User
from accounts.news.kinds import put_into_words
from accounts.services.lookup import viewer
from common.db.plain_sql import places_for, select
from common.push import publishing


def notifications_of(user_id: int) -> QuerySet[Notification]:
    """Return a user's notifications, newest first. Pass those that will be shown through `worded`."""
    return Notification.objects.filter(user=user_id).select_related("news")


def worded(notifications: Iterable[Notification]) -> list[Notification]:
    """Return the notifications with their `text` and `path` ready, in a few queries for all of them."""
    rows = list(notifications)
    told = {row: (row.news, row.user_id) for row in rows if row.news}
    for row, wording in zip(told, put_into_words(told.values()), strict=True):
        row.wording = wording
    return rows


def mark_read(user: User, up_to: int) -> None:
    """Mark the user's notifications as read up to this id, so that one arriving meanwhile stays unread."""
    if user.notifications.filter(read=False, id__lte=up_to).update(read=True):
        publishing.announce("news", user.pk)


def unread_by_user(user_ids: Sequence[int]) -> dict[int, int]:
    """Return how many unread notifications each user has. Every page and stream asks, so it is plain SQL."""
    unread = f"""
        SELECT user_id, count(*) FROM accounts_notification
        WHERE user_id IN ({places_for(user_ids)}) AND NOT read GROUP BY user_id
    """
    return dict.fromkeys(user_ids, 0) | dict(select(unread, *user_ids))


def unread_count(request: HttpRequest) -> dict[str, object]:
    """Give templates the count of unread notifications, which is queried only if it is shown."""

    def unread() -> int:
        user = viewer(request)
        return unread_by_user([user.pk])[user.pk] if user else 0

    return {"unread_notifications": SimpleLazyObject(unread)}
