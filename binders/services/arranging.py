"""Changes what a collector chooses about their binder: who sees it, its showcase and its want list."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.lookup import lock_account
from binders.models import Binder, Copy, Step, Want
from binders.models.copies import collectable
from binders.services.copies import NotCollectable, lock_copies
from common.errors import Conflict, Forbidden
from registry.models import Card

SHOWCASE_SIZE = 6
MOST_WANTS = 200


def set_public(user: User, public: bool) -> None:
    Binder.objects.update_or_create(user=user, defaults={"public": public})


@transaction.atomic
def set_showcased(user: User, copy_id: int, showcased: bool) -> Copy:
    """Put one of the user's copies in their showcase, or take it out."""
    lock_account(user)
    copy = lock_copies([copy_id]).get(copy_id)
    if copy is None or copy.owner_id != user.pk:
        raise Forbidden(_("That copy is not in your binder."))
    if showcased == bool(copy.showcased_at):
        return copy
    person = copy.card.profile
    if showcased and copy.acquired_by == Step.NUMBER_ONE and person and person.is_protected:
        raise Conflict(_("That would tell everybody whose account this is, so it stays private."))
    if showcased and user.copies.exclude(showcased_at=None).count() >= SHOWCASE_SIZE:
        message = _("A showcase holds %(count)d copies. Take one out first.") % {"count": SHOWCASE_SIZE}
        raise Conflict(message, code="showcase_full")
    copy.showcased_at = timezone.now() if showcased else None
    copy.save(update_fields=["showcased_at"])
    return copy


def wants_of(user: User) -> QuerySet[Want]:
    """Return the user's want list, newest first, without the cards that can no longer be collected."""
    return user.wants.filter(collectable("card")).order_by("-pk")


@transaction.atomic
def add_wants(user: User, card_ids: Collection[str]) -> None:
    """Put all of these cards on the user's want list, or none."""
    lock_account(user)
    wanted = set(card_ids)
    if Card.objects.filter(collectable(), pk__in=wanted).count() != len(wanted):
        raise NotCollectable
    if len(wanted.union(wants_of(user).values_list("card", flat=True))) > MOST_WANTS:
        message = _("A want list holds %(count)d cards. Take some off first.") % {"count": MOST_WANTS}
        raise Conflict(message, code="too_many_wants")
    Want.objects.bulk_create((Want(user=user, card_id=id) for id in sorted(wanted)), ignore_conflicts=True)


def remove_wants(user: User, card_ids: Collection[str]) -> None:
    user.wants.filter(card__in=card_ids).delete()
