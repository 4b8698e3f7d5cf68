"""Checks who may moderate what. The reviewers are the moderators."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.lookup import reviewers
from common.errors import Forbidden
from moderation.models import TEXT_LENGTH
from moderation.subjects.base import Subject
from moderation.subjects.players import PlayerSubject
from registry.services.validation import required_text


def require_moderator(user: User, subject: Subject[Any] | None = None) -> None:
    """Refuse unless the user is a reviewer. Only an administrator moderates their own things, or staff."""
    if not reviewers().filter(pk=user.pk).exists():
        raise Forbidden(_("Only a moderator can do that."))
    if subject is None or user.is_administrator:
        return
    if user.pk in subject.account_ids():
        raise Forbidden(_("This is yours, so leave it to another moderator."), code="own_case")
    if isinstance(subject, PlayerSubject) and subject.row.is_reviewer:
        raise Forbidden(_("Only an administrator can moderate a reviewer's account."))


def required_reason(reason: str) -> str:
    return required_text(
        "reason", reason, _("Give a reason. The person concerned will read it."), TEXT_LENGTH
    )
