"""Reads what an account was told, and stores notifications as release 1 did."""

from accounts.models import Notification
from accounts.news.inbox import notifications_of, worded


def told(user, words=""):
    """Return the texts of a user's notifications that hold these words, newest first."""
    return [each.text for each in worded(notifications_of(user.pk)) if words in each.text]


def store_sentence(user, text, path=""):
    return Notification.objects.create(user=user, stored_text=text, stored_path=path)
