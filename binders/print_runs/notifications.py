"""The kinds of news about a printed run. None says who claimed a card."""

from django.utils.translation import gettext_lazy as _

from accounts.news.kinds import Kind, Subjects
from binders.models import PrintRun

_RUNS = Subjects(
    PrintRun.objects.select_related("card"),
    page=lambda story: story.subject.get_absolute_url(),
    gone=_("This was about a printed run that is no longer here."),
    words=lambda story: {"card": story.subject.card},
)
PRINTED = Kind("print_run.made", _RUNS, _("Your gym has printed a numbered run of your card."))
CANCELLED = Kind("print_run.cancelled", _RUNS, _("A printed run of %(card)s has been cancelled."))
CLAIMED = Kind(
    "print_run.claimed",
    _RUNS,
    _("A card of %(card)s that you printed has been claimed."),
    once_while_unread=True,
)
