"""Mails the news that people have asked for.

A notification's `mail_due_at` says that a mail is owed, so a task's message may be lost or repeated.
"""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.text import Truncator
from django.utils.translation import ngettext

from accounts.models import MailChoice, Notification
from accounts.news.inbox import worded
from accounts.news.kinds import KINDS, MailTopic
from accounts.services import mail_choices
from common.web.links import public_url

QUIET_TIMES = {MailTopic.TURN: timedelta(minutes=10), MailTopic.CARD: timedelta(minutes=10)}
"""How long after one mail on a topic the next waits, so that a run of moves or decisions is not a flood."""
FIRST_RETRY = timedelta(minutes=1)
MOST_ATTEMPTS = 8
PEOPLE_A_TASK = 25
LINES_A_MAIL = 20
_SUBJECT_LENGTH = 120

logger = logging.getLogger(__name__)


def mark_owed(notifications: Sequence[Notification]) -> list[Notification]:
    """Set when to mail those that their readers have asked for, and return them for the caller to save."""
    mailable = [each for each in notifications if _topic(each)]
    if not (settings.SENDS_MAIL and mailable):
        return []
    now, owed = timezone.now(), []
    choices = MailChoice.objects.filter(user__in={each.user_id for each in mailable})
    last_mailed = {(choice.user_id, choice.topic): choice.last_mailed_at for choice in choices}
    for each in mailable:
        if (topic := _topic(each)) and (each.user_id, topic) in last_mailed:
            last = last_mailed[each.user_id, topic]
            each.mail_due_at = max(now, last + QUIET_TIMES.get(topic, timedelta())) if last else now
            each.mail_attempts = 0
            owed.append(each)
    return owed


def send_due() -> bool:
    """Send some people one mail each, of all that is due to them. Return whether to go on with others."""
    for _ in range(PEOPLE_A_TASK):
        claimed = _claim_next_mail()
        if not claimed:
            return False
        try:
            with translation.override(claimed[0].user.reading_language):
                _send(claimed)
        except SMTPRecipientsRefused:
            logger.warning("The mail server refused the address of account %s.", claimed[0].user_id)
        except OSError as error:
            logger.error("The mail server did not take a message: %r", error)
            return False
        else:
            # One that was announced again meanwhile has a new time, and is still owed.
            sent = Notification.objects.filter(pk__in=[each.pk for each in claimed])
            sent.filter(mail_due_at=claimed[0].mail_due_at).update(mail_due_at=None)
    return True


def _topic(notification: Notification) -> MailTopic | None:
    return KINDS[notification.news.kind].mail if notification.news else None


@transaction.atomic
def _claim_next_mail() -> list[Notification]:
    """Claim the notifications that are due to one person, by moving them to the time of their next try."""
    now = timezone.now()
    due = Notification.objects.filter(mail_due_at__lte=now).select_for_update(of=["self"], skip_locked=True)
    first = due.order_by("mail_due_at").first()
    if first is None:
        return []
    claimed = list(due.filter(user=first.user_id).select_related("news").order_by("-pk"))
    attempts = min(each.mail_attempts for each in claimed) + 1
    retry_at = _retry_at(now, attempts)
    Notification.objects.filter(pk__in=[each.pk for each in claimed]).update(
        mail_due_at=retry_at, mail_attempts=attempts
    )
    for each in claimed:
        each.mail_due_at = retry_at
    return claimed


def _retry_at(now: datetime, attempts: int) -> datetime | None:
    return now + FIRST_RETRY * (1 << attempts - 1) if attempts < MOST_ATTEMPTS else None


def _send(claimed: list[Notification]) -> None:
    """Mail those that are still wanted, unread and true, if the reader has a confirmed address."""
    user = claimed[0].user
    address, wanted = mail_choices.confirmed_address(user), mail_choices.chosen_by(user)
    unread = worded(each for each in claimed if not each.read and _topic(each) in wanted)
    news = [each for each in unread if each.wording.current]
    if not (address and news):
        return
    stop_url = public_url(reverse("accounts:stop_mail", args=[mail_choices.stop_key(user)]))
    context = {
        "name": user.username,
        "lines": [(each.text, public_url(each.path)) for each in news[:LINES_A_MAIL]],
        "more": len(news[LINES_A_MAIL:]),
        "all_url": public_url(reverse("accounts:notifications")),
        "choices_url": public_url(reverse("accounts:mail")),
        "stop_url": stop_url,
    }
    headers = {
        "List-Unsubscribe": f"<{stop_url}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    body = render_to_string("accounts/news_mail.txt", context)
    EmailMessage(_subject(news), body, to=[address], headers=headers).send()
    user.mail_choices.filter(topic__in=set(map(_topic, news))).update(last_mailed_at=timezone.now())


def _subject(news: list[Notification]) -> str:
    # A reviewer's reason may run over several lines, and a header cannot.
    subject = Truncator(" ".join(news[0].text.split())).chars(_SUBJECT_LENGTH)
    if more := len(news) - 1:
        words = {"news": subject, "count": more}
        subject = ngettext("%(news)s (and %(count)d more)", "%(news)s (and %(count)d more)", more) % words
    return f"{settings.ACCOUNT_EMAIL_SUBJECT_PREFIX}{subject}"
