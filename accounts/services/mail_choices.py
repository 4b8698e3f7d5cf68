"""Keeps each person's choice of which news is mailed to them. Nothing is, until they choose."""

from collections.abc import Mapping

from allauth.account.models import EmailAddress
from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.utils.translation import gettext

from accounts.models import MailChoice, User
from accounts.news.kinds import MailTopic
from common import audit
from common.errors import NotFound, Refused

_STOP_SALT = "accounts.stop_mail"


def chosen_by(user: User) -> set[str]:
    return set(user.mail_choices.values_list("topic", flat=True))


def choices_of(user: User) -> dict[str, bool]:
    """Return whether each topic is mailed."""
    chosen = chosen_by(user)
    return {topic: topic in chosen for topic in MailTopic.values}


@transaction.atomic
def choose(user: User, choices: Mapping[str, bool]) -> None:
    """Turn the mailing of these topics on or off, and leave the others as they are."""
    wanted = [topic for topic, is_wanted in choices.items() if is_wanted]
    if wanted and user.is_guest:
        raise Refused(gettext("A guest has no address to mail. Keep the account first."), code="guest")
    before = choices_of(user)
    user.mail_choices.filter(topic__in=choices.keys() - wanted).delete()
    MailChoice.objects.bulk_create(
        (MailChoice(user=user, topic=topic) for topic in wanted), ignore_conflicts=True
    )
    if changed := {topic: is_wanted for topic, is_wanted in choices.items() if is_wanted != before[topic]}:
        audit.record(user, "mail.chosen", user, **changed)


def stop_all(user: User) -> None:
    choose(user, dict.fromkeys(MailTopic.values, False))


def confirmed_address(user: User) -> str:
    """Return the only address that news may go to, or "" if the account has none that is confirmed."""
    confirmed = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary")
    return str(confirmed.values_list("email", flat=True).first() or "")


def stop_key(user: User) -> str:
    """Return the key with which whoever gets this user's mail can stop it, and do nothing else."""
    return Signer(salt=_STOP_SALT).sign(str(user.pk))


def holder_of(key: str) -> User:
    try:
        return User.objects.get(pk=Signer(salt=_STOP_SALT).unsign(key))
    except (BadSignature, User.DoesNotExist):
        detail = gettext("This link is not whole. Copy all of it, or log in and stop the mail there.")
        raise NotFound(detail) from None
