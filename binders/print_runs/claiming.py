"""Finds the copy behind a printed code, and gives it to the first account that claims it."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.news.outbox import announce
from accounts.services.standing import require_not_suspended
from binders.models import Copy, PrintedCode, Step
from binders.models.copies import collectable
from binders.print_runs import notifications
from binders.print_runs.codes import LENGTH, read_code
from binders.services.copies import Move, lock_accounts, lock_people_on, move_copies
from common.errors import Conflict, NotFound, NotLoggedIn


def find_code(typed: str) -> PrintedCode:
    """Return a code with its copy and card. The caller must count the attempt against the `codes` limit.

    It tells nothing of a card that is no longer collected, and such a code works again if the card returns.
    """
    code = read_code(typed)
    if len(code) != LENGTH:
        message = _("A code has %(length)d letters and digits, but that has %(count)d.")
        raise NotFound.about("code", message % {"length": LENGTH, "count": len(code)}, "unknown_code")
    codes = PrintedCode.objects.filter(code=code)
    found = codes.select_related("run", "copy__card__revision", "copy__card__profile").first()
    if found is None:
        raise NotFound.about("code", _("No card has that code. Check it against the card."), "unknown_code")
    if not codes.filter(collectable("copy__card")).exists():
        raise Conflict.about("code", _("This card is no longer collected here."), "not_collectable")
    if found.copy.acquired_by == Step.CANCELLED:
        message = _("This card’s run was cancelled, so its code no longer works. Ask for a new card.")
        raise Conflict.about("code", message, "run_cancelled")
    return found


def require_unclaimed(printed: PrintedCode) -> None:
    if printed.copy.acquired_by != Step.PRINTED:
        raise Conflict.about("code", _("Somebody has already claimed this copy."), "already_claimed")


@transaction.atomic
def claim(user: User, typed: str) -> Copy:
    """Give the user the copy that this code is for. Guests may claim, and a repeat changes nothing."""
    account = lock_accounts([user.pk])[user.pk]
    if not account.is_active:
        raise NotLoggedIn(_("This account has been deleted."))
    require_not_suspended(account)
    # Claims, cancellations and withdrawals all wait for the person, so the code is read again afterwards.
    lock_people_on([find_code(typed).copy.card_id])
    printed = find_code(typed)
    if printed.copy.owner_id == user.pk:
        return printed.copy
    require_unclaimed(printed)
    [copy] = move_copies([Move(printed.copy_id, None, user.pk)], Step.CLAIMED, ref=printed.run_id)
    announce(notifications.CLAIMED, printed.run, {printed.run.printed_by_id} - {user.pk})
    return copy
