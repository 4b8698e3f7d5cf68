"""Decides who may have a bout's review, and queues the ones that are asked for."""

from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from bouts.games.hosted import ADAPTERS
from bouts.models import Bout, BoutReview, BoutReviewStatus, Seat, Status
from bouts.review.tasks import make_review
from bouts.services.access import own_seat
from bouts.services.secrecy import require_revealed
from common.background import queue_after_commit
from common.errors import Conflict, NotFound

QUEUED_AGAIN_AFTER = timedelta(minutes=1)


def review_of(user: User, bout: Bout, before_queuing: Callable[[], object] = object) -> BoutReview:
    """Return the review of the user's own seat, and queue it if it has yet to be made.

    No sweep looks for a lost or failed one, since nobody may be waiting: asking later queues it again.
    `before_queuing` may refuse that work, as a rate limit does.
    """
    seat = _seat_to_review(user, bout)
    review = BoutReview.objects.filter(seat=seat).first()
    lately = timezone.now() - QUEUED_AGAIN_AFTER
    if review and (review.status == BoutReviewStatus.READY or review.queued_at > lately):
        return review
    before_queuing()
    return _queue(seat)


def can_be_reviewed(bout: Bout) -> bool:
    return ADAPTERS[bout.game].review_page is not None and bout.public_seed is not None


def _seat_to_review(user: User, bout: Bout) -> Seat:
    if ADAPTERS[bout.game].review_page is None:
        raise NotFound(_("This game has no reviews."), code="no_review")
    seat = own_seat(bout, user)
    if bout.status != Status.FINISHED:
        raise Conflict(_("A bout can be reviewed once it is finished."), code="not_finished")
    require_revealed(bout)
    if bout.public_seed is None:
        raise Conflict(_("This bout can be reviewed once its seed is public."), code="seed_secret")
    return seat


@transaction.atomic
def _queue(seat: Seat) -> BoutReview:
    review, is_new = BoutReview.objects.get_or_create(seat=seat)
    if not is_new:
        unmade = BoutReview.objects.filter(pk=review.pk).exclude(status=BoutReviewStatus.READY)
        unmade.update(status=BoutReviewStatus.PENDING, queued_at=timezone.now())
        review.refresh_from_db()
    queue_after_commit(make_review, review.pk)
    return review
