"""Marks an account as one that a program plays, and takes the mark off."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from common import audit
from common.errors import Forbidden, Refused


def mark_as_bot(actor: User, user: User) -> None:
    if actor != user and not actor.is_administrator:
        raise Forbidden(_("Only its owner or an administrator can mark an account as a bot."))
    if user.is_guest:
        raise Refused(_("A guest account needs a name and a password before it can be a bot."), code="guest")
    _set_mark(actor, user, is_bot=True)


def unmark_as_bot(actor: User, user: User) -> None:
    # Its owner could otherwise carry a program's rating into the people's table.
    if not actor.is_administrator:
        raise Forbidden(_("Only an administrator can take the mark off a bot account."))
    _set_mark(actor, user, is_bot=False)


@transaction.atomic
def _set_mark(actor: User, user: User, *, is_bot: bool) -> None:
    user.is_bot = is_bot
    if User.objects.filter(pk=user.pk, is_bot=not is_bot).update(is_bot=is_bot):
        audit.record(actor, "account.marked_as_bot" if is_bot else "account.unmarked_as_bot", user)
