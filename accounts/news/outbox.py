"""Writes news, in the transaction of the change that it tells of."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from django.db.models import Model

from accounts import tasks
from accounts.models import News, Notification
from accounts.news import mail
from accounts.news.kinds import KINDS, Kind, QuietKind, Subjects
from accounts.signals import news_written
from common.background import queue_after_commit
from common.push import publishing

M = TypeVar("M", bound=Model)
Fact = int | str | None
"""An id, a figure, a code or an ISO date."""

_CODE = re.compile(r"[a-z0-9_.:-]{0,60}")


class Item(NamedTuple):
    """A piece of news that is yet to be written."""

    kind: Kind[Any]
    subject: Model
    readers: Iterable[int | None]
    """The ids of the accounts to notify. None, as of a bot or an unclaimed profile, is passed over."""
    facts: Mapping[str, Fact]


def announce(kind: Kind[M], subject: M, readers: Iterable[int | None], /, **facts: Fact) -> None:
    """Write one piece of news, and notify the accounts with these ids."""
    announce_all([Item(kind, subject, readers, facts)])


def announce_all(items: Iterable[Item]) -> None:
    """Write many pieces of news, in as many queries as one takes."""
    items = list(items)
    written = News.objects.bulk_create(_row(item.kind.code, item.subject, item.facts) for item in items)
    notifications: list[Notification] = []
    for item, news in zip(items, written, strict=True):
        readers = dict.fromkeys(filter(None, item.readers))
        unread = _unread_repeats(news, readers) if item.kind.once_while_unread else {}
        notifications += (unread.get(pk) or Notification(user_id=pk, news=news) for pk in readers)
    owed = mail.mark_owed(notifications)
    Notification.objects.bulk_update([each for each in owed if each.pk], ["mail_due_at", "mail_attempts"])
    new = Notification.objects.bulk_create(each for each in notifications if each.pk is None)
    if new:
        publishing.announce("news", *{each.user_id for each in new})
    if owed:
        queue_after_commit(tasks.mail_news)
    news_written.send(News, news=written)


def announce_quietly(kind: QuietKind, news: Iterable[tuple[Model, Mapping[str, Fact]]]) -> None:
    """Write news that notifies nobody. Each piece is a subject with its facts."""
    written = News.objects.bulk_create(_row(kind.code, subject, facts) for subject, facts in news)
    news_written.send(News, news=written)


def was_announced(kind: Kind[M], subject: M, /, **facts: Fact) -> bool:
    """Say whether the outbox holds this very news."""
    earlier = News.objects.filter(kind=kind.code, subject_id=str(subject.pk))
    return facts in earlier.values_list("facts", flat=True)


def forget(about: Subjects[Any], ids: Iterable[object], *quiet: QuietKind) -> None:
    """Delete all news about these subjects. Their quiet kinds must be named, since those know no subjects."""
    kinds = [code for code, kind in KINDS.items() if kind.about is about] + [kind.code for kind in quiet]
    News.objects.filter(kind__in=kinds, subject_id__in=[str(pk) for pk in ids]).delete()


def _row(code: str, subject: Model, facts: Mapping[str, Fact]) -> News:
    for name, value in facts.items():
        # A name could not be withdrawn from the outbox, nor a sentence translated.
        if isinstance(value, str) and not _CODE.fullmatch(value):
            raise ValueError(f"News holds ids, figures and codes, and “{name}” of {code} is text.")
    return News(kind=code, subject_id=str(subject.pk), facts=dict(facts))


def _unread_repeats(news: News, readers: Iterable[int]) -> dict[int, Notification]:
    """Return the unread notification of the same news, by the id of each reader who has one."""
    unread = Notification.objects.filter(
        user__in=list(readers), read=False, news__kind=news.kind, news__subject_id=news.subject_id
    ).select_related("news")
    return {each.user_id: each for each in unread if each.news and each.news.facts == news.facts}
