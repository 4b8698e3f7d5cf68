"""Removes the guests who never made a choice and can no longer log in, with what they left."""

from datetime import timedelta

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, ProtectedError, Q, QuerySet
from django.utils import timezone
from knox.models import AuthToken

from accounts.models import User
from bouts.models import Action, Seat
from bouts.services.removing import remove_bouts_played_alone
from common.db.snapshot import snapshot
from common.models import AuditEntry
from games.replay import StepKind
from operations.personal_data.deleting import delete_account
from tournaments.models import Entry, LeagueMember

# A new guest's session is stored a moment after the account.
YOUNGEST = timedelta(hours=1)
GUESTS_A_TASK = 500


def remove_idle_guests() -> bool:
    """Remove some of them, each in a transaction of its own, and return whether more remain."""
    idle = set(_idle_guests().values_list("pk", flat=True))
    locked_out = sorted(idle - _logged_in()) if idle else []
    for pk in locked_out[:GUESTS_A_TASK]:
        _remove(pk)
    return len(locked_out) > GUESTS_A_TASK


def _idle_guests() -> QuerySet[User]:
    """Return the guests who have done nothing that lasts, and have no way in but a session."""
    user = OuterRef("pk")
    # An account that an operator made with no password has neither sort of guest's name.
    guests = User.objects.filter(
        Q(username__regex=r"^Guest[0-9]+$") | ~Q(guest_name=""),
        password__startswith=UNUSABLE_PASSWORD_PREFIX,
        is_active=True,
        is_staff=False,
        email="",
        date_joined__lt=timezone.now() - YOUNGEST,
    )
    seats = Seat.objects.filter(user=user)
    choices = Action.objects.filter(bout=OuterRef("bout"), seat=OuterRef("number"), kind=StepKind.CHOICE)
    return guests.filter(
        ~Exists(Entry.objects.filter(user=user)),
        ~Exists(LeagueMember.objects.filter(user=user)),
        ~Exists(seats.filter(Exists(choices) | Q(bout__due_at__isnull=False))),
        ~Exists(AuthToken.objects.filter(user=user)),
    ).exclude(pk__in=AuditEntry.objects.exclude(actor=None).values("actor"))


def _logged_in() -> set[int]:
    with snapshot():
        sessions = Session.objects.filter(expire_date__gt=timezone.now()).iterator()
        return {int(session.get_decoded().get(SESSION_KEY, 0)) for session in sessions}


@transaction.atomic
def _remove(pk: int) -> None:
    guest = _idle_guests().select_for_update().filter(pk=pk).first()
    if guest is None:
        return
    remove_bouts_played_alone(guest)
    try:
        guest.delete()
    except ProtectedError:
        # Somebody else's bout points at the account, so it is emptied as any deleted account is.
        delete_account(guest)
