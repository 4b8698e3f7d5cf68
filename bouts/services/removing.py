"""Removes bouts that are of no concern to anybody. Every other bout is kept for good."""

from django.db.models import Exists, OuterRef

from accounts.models import User
from accounts.news.outbox import forget
from bouts import notifications
from bouts.models import Action, Bout, BoutEvent, Scorecard, Seat


def remove_bouts_played_alone(user: User) -> None:
    """Delete the ended bouts that had no person in them but this one. Call it in a transaction."""
    others = Seat.objects.filter(bout=OuterRef("pk"), user__isnull=False).exclude(user=user)
    alone = Bout.objects.filter(~Exists(others), host=user, due_at=None, event_path="")
    ids = list(alone.values_list("pk", flat=True))
    for model in (Action, BoutEvent, Scorecard):
        # Their usual manager refuses to delete history.
        model._base_manager.filter(bout__in=ids).delete()
    Bout.objects.filter(pk__in=ids).update(rematch_of=None)
    Bout.objects.filter(pk__in=ids).delete()
    forget(notifications.BOUTS, ids, notifications.STARTED)
