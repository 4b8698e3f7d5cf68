"""Makes and cancels printed runs, and checks who may."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Max, Min, Q, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.news.outbox import announce
from binders.models import PrintedCode, PrintRun, Step
from binders.models.copies import collectable
from binders.print_runs import notifications
from binders.print_runs.codes import new_code
from binders.services.copies import (
    Move,
    NotCollectable,
    lock_accounts,
    lock_copies,
    lock_people_on,
    make_copies,
    move_copies,
)
from common import audit
from common.errors import Conflict, Forbidden, NotFound, Refused
from registry.models import Card, Membership, Profile

MOST_IN_A_RUN = 180
MOST_A_MONTH = 900
"""Cancelled runs count too, since their numbers are used up."""
MONTH = timedelta(days=30)


def people_of(user: User) -> QuerySet[Profile]:
    """Return those for whom the account may print: its own person, and its verified gyms' people."""
    places = Membership.objects.settled().filter(gym__managers=user)
    return Profile.objects.filter(Q(owner=user) | Q(pk__in=places.values("profile")))


def printable_cards(user: User) -> QuerySet[Card]:
    cards = Card.objects.filter(collectable(), profile__in=people_of(user))
    return cards.select_related("revision", "profile").order_by("search_name", "pk")


def runs_of(user: User) -> QuerySet[PrintRun]:
    """Return the runs that the account printed or answers for, newest first, each with its figures."""
    runs = PrintRun.objects.filter(Q(printed_by=user) | Q(card__profile__in=people_of(user)))
    unclaimed, cancelled = (Q(codes__copy__acquired_by=step) for step in (Step.PRINTED, Step.CANCELLED))
    return (
        runs.select_related("card__revision", "card__profile", "printed_by")
        .annotate(
            first_serial=Min("codes__copy__serial"),
            last_serial=Max("codes__copy__serial"),
            unclaimed=Count("codes", filter=unclaimed),
            claimed=Count("codes", filter=~(unclaimed | cancelled)),
        )
        .order_by("-pk")
    )


def run_for(user: User, pk: int) -> PrintRun:
    if run := runs_of(user).filter(pk=pk).first():
        return run
    raise NotFound(_("There is no such printed run, or it is not yours to see."))


@transaction.atomic
def print_run(user: User, card_id: str, size: int) -> PrintRun:
    """Make the next `size` copies of a card, with no owner and a code each."""
    lock_accounts([user.pk])
    lock_people_on([card_id])
    card = _require_printable(user, card_id)
    if not 1 <= size <= MOST_IN_A_RUN:
        raise Refused.about("size", _("A run has from 1 to %(most)d cards.") % {"most": MOST_IN_A_RUN})
    recent = card.print_runs.filter(created_at__gt=timezone.now() - MONTH)
    left = max(0, MOST_A_MONTH - recent.aggregate(cards=Sum("size", default=0))["cards"])
    if size > left:
        message = _("A card can be printed %(most)d times in %(days)d days, and this one has %(left)d left.")
        figures = {"most": MOST_A_MONTH, "days": MONTH.days, "left": left}
        raise Conflict.about("size", message % figures, "too_many_printed")
    run = PrintRun.objects.create(card=card, size=size, printed_by=user)
    copies = make_copies([card.pk] * size, None, Step.PRINTED, ref=run.pk)
    PrintedCode.objects.bulk_create(PrintedCode(run=run, copy=copy, code=new_code()) for copy in copies)
    audit.record(user, "print_run.made", run, size=size)
    announce(notifications.PRINTED, run, _others(user, run))
    return run


@transaction.atomic
def cancel_run(user: User, pk: int) -> None:
    """Stop the codes of a run that are still unclaimed. Their numbers are never used again."""
    lock_accounts([user.pk])
    lock_people_on([run_for(user, pk).card_id])
    run = run_for(user, pk)
    if run.cancelled_at:
        return
    copies = lock_copies(run.codes.values_list("copy", flat=True)).values()
    unclaimed = [Move(copy.pk, None, None) for copy in copies if copy.acquired_by == Step.PRINTED]
    move_copies(unclaimed, Step.CANCELLED, ref=run.pk)
    run.cancelled_at = timezone.now()
    run.save(update_fields=["cancelled_at"])
    audit.record(user, "print_run.cancelled", run, unclaimed=len(unclaimed))
    announce(notifications.CANCELLED, run, _others(user, run))


def codes_to_print(user: User, run: PrintRun) -> list[PrintedCode]:
    """Return the run's unclaimed codes, in order. They are for its printer, while they may print."""
    if run.printed_by_id != user.pk:
        raise Forbidden(_("Only whoever made a run can see its codes."))
    _require_printable(user, run.card_id)
    codes = run.codes.filter(copy__acquired_by=Step.PRINTED).select_related("copy").order_by("copy__serial")
    if not codes:
        raise Conflict(_("Every card of this run is claimed or cancelled."), code="nothing_to_print")
    return list(codes)


def _require_printable(user: User, card_id: str) -> Card:
    if card := printable_cards(user).filter(pk=card_id).first():
        return card
    if people_of(user).filter(cards=card_id).exists():
        raise NotCollectable
    raise Forbidden(
        _("Only the person on a card, or a manager of their verified gym, can print a run of it.")
    )


def _others(user: User, run: PrintRun) -> set[int | None]:
    """Return the ids of the run's printer and of the person on its card, less the user's own."""
    person = run.card.profile
    return {run.printed_by_id, person.owner_id if person else None} - {user.pk}
