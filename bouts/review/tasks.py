"""The Celery task that makes a review, on the background queue."""

from celery import shared_task

from bouts.games.hosted import ADAPTERS
from bouts.live.setup_cache import setup_of
from bouts.models import BoutReview, BoutReviewStatus
from common.background import run_aside


@shared_task
def make_review(review_id: int) -> None:
    """Make a review, unless it has been made or deleted since it was queued."""
    pending = BoutReview.objects.filter(pk=review_id, status=BoutReviewStatus.PENDING)
    review = pending.select_related("seat__bout").first()
    if review is None:
        return
    bout = review.seat.bout
    page = ADAPTERS[bout.game].review_page
    assert page
    steps = [action.as_step() for action in bout.actions.all()]
    try:
        findings = run_aside(page.findings, setup_of(bout), bout.seed, steps, review.seat.number)
    except Exception:
        pending.update(status=BoutReviewStatus.FAILED)
        raise
    pending.update(status=BoutReviewStatus.READY, findings=findings)
