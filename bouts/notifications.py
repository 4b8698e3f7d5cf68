"""The kinds of news about bouts and belts, and who is told of a bout."""

from collections.abc import Iterable
from datetime import date

from django.db.models import Prefetch
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.news.kinds import Kind, MailTopic, QuietKind, Story, Subjects
from accounts.news.outbox import announce, announce_quietly
from bouts.games.hosted import ADAPTERS
from bouts.models import Bout, Cancellation, Reign, Seat
from bouts.presenters import ending_name, winner
from games.hosted import GAMES


def _bout_words(story: Story[Bout]) -> dict[str, object]:
    bout, by = story.subject, story.facts["by"]
    won = winner(list(bout.seats.all()))
    return {
        "number": bout.pk,
        "game": GAMES[bout.game].name,
        "by": by.shown_name if by else gettext("Somebody"),
        "winner": won and won.name,
        "ending": bout.ending and ending_name(bout),
        "why_off": bout.cancellation and Cancellation(bout.cancellation).label,
    }


def _challenge(story: Story[Bout]) -> str:
    if story.subject.rematch_of_id:
        return gettext("%(by)s challenges you to a rematch of %(game)s")
    if story.subject.belt:
        return gettext("%(by)s challenges you to a title bout of %(game)s")
    return gettext("%(by)s challenges you to a bout of %(game)s")


def _result(story: Story[Bout]) -> str:
    if winner(list(story.subject.seats.all())):
        return gettext("%(winner)s wins: %(ending)s")
    return gettext("No winner: %(ending)s")


def _awaits_reader(story: Story[Bout]) -> bool:
    return any(seat.user_id == story.reader_id and seat.deadline for seat in story.subject.seats.all())


BOUTS = Subjects(
    Bout.objects.defer("setup", "view", "remarks").prefetch_related(
        Prefetch("seats", Seat.objects.defer("lineup", "view", "prompt").select_related("user"))
    ),
    page=lambda story: story.subject.get_absolute_url(),
    gone=_("This was about a bout that has since been removed."),
    words=_bout_words,
    related={"by": User.objects.all()},
)
CHALLENGED = Kind("bout.challenged", BOUTS, _challenge)
BEGUN = Kind("bout.begun", BOUTS, _("%(by)s has sat down, and your bout has begun"))
YOUR_MOVE = Kind(
    "bout.your_move",
    BOUTS,
    _("It is your move in bout %(number)d"),
    mail=MailTopic.TURN,
    is_current=_awaits_reader,
    once_while_unread=True,
)
FINISHED = Kind("bout.finished", BOUTS, _result)
CANCELLED = Kind("bout.cancelled", BOUTS, _("Bout %(number)d is off. %(why_off)s"))
STARTED = QuietKind("bout.started")


def _belt_words(story: Story[Reign]) -> dict[str, object]:
    due = story.facts.get("due")
    return {
        "division": ADAPTERS[story.subject.game].divisions[story.subject.division],
        "due": due and date_format(date.fromisoformat(due), "j F Y"),
    }


_REIGNS = Subjects(
    Reign.objects.all(),
    page=lambda story: reverse("bouts:rankings", args=[story.subject.game]),
    gone=_("This was about a reign that has since been removed."),
    words=_belt_words,
)
BELT_WON = Kind(
    "belt.won",
    _REIGNS,
    _("And new! You hold the %(division)s belt"),
    page=lambda story: reverse("bouts:bout", args=[story.subject.won_in_id]),
)
BELT_CHALLENGED = Kind(
    "belt.challenged",
    _REIGNS,
    _("Answer the challenge for your %(division)s belt: fight that player for it by %(due)s, or lose it"),
)
BELT_LAST_WEEK = Kind(
    "belt.last_week",
    _REIGNS,
    _(
        "Last week to answer the challenge for your %(division)s belt: fight that player for it by %(due)s, "
        "or lose it"
    ),
)
BELT_VACATED = Kind(
    "belt.vacated",
    _REIGNS,
    _("Your %(division)s belt is vacant: a challenge went unanswered for %(days)d days"),
)


def challenged(bout: Bout, seats: list[Seat]) -> None:
    if invited := _users(seat for seat in seats if not seat.is_taken):
        announce(CHALLENGED, bout, invited, by=bout.host_id)


def started(bout: Bout, seats: list[Seat]) -> None:
    if _users(seats):
        announce_quietly(STARTED, [(bout, {})])


def begun(bout: Bout, seats: list[Seat], by: User) -> None:
    announce(BEGUN, bout, _users(seat for seat in seats if seat.user_id != by.pk), by=by.pk)


def to_move(bout: Bout, seats: list[Seat]) -> None:
    """Tell these seats that it is their move, if the bout is by correspondence against people.

    In any other bout, the player is looking at the table already.
    """
    if seats and bout.by_correspondence and bout.seats.exclude(user=None).count() > 1:
        announce(YOUR_MOVE, bout, _users(seats))


def finished(bout: Bout, seats: list[Seat]) -> None:
    """Announce the result of a bout with a person in it. Somebody alone with bots has just seen it."""
    if people := _users(seats):
        announce(FINISHED, bout, people if len(people) > 1 else [])


def cancelled(bout: Bout) -> None:
    seats = bout.seats.filter(lineup__isnull=False)
    if bout.cancellation == Cancellation.WITHDRAWN:
        seats = bout.seats.exclude(user=bout.host)
    announce(CANCELLED, bout, seats.values_list("user", flat=True))


def _users(seats: Iterable[Seat]) -> list[int]:
    return [seat.user_id for seat in seats if seat.user_id]
