"""The topics about an account's own bouts. They say who played and who won, and nothing of the play."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import News, Notification, User
from bouts import notifications
from bouts.models import Bout, Seat
from bouts.presenters import billing, ending_name, winner
from games.hosted import GAMES
from webhooks.topics.topic import Accounts, Message, Topic, subject_ids

Sentence = Callable[[Bout], str]


def _players(news: Collection[News], among: Accounts) -> Iterable[tuple[int, int]]:
    return Seat.objects.filter(bout__in=subject_ids(news), user__in=among).values_list("bout", "user")


def _invited(news: Collection[News], among: Accounts) -> Iterable[tuple[int, int]]:
    told = Notification.objects.filter(news__in=news, user__in=among).values_list("news__subject_id", "user")
    return [(int(bout_id), user_id) for bout_id, user_id in told]


def _awaited(news: Collection[News], among: Accounts) -> Iterable[tuple[int, int]]:
    seats = Seat.objects.filter(bout__in=subject_ids(news), user__in=among, deadline__isnull=False)
    return seats.values_list("bout", "user")


def _describe(sentence: Sentence, news: News, owner: User) -> Message | None:
    bout = notifications.BOUTS.rows.filter(pk=int(news.subject_id)).first()
    if bout is None:
        return None
    seats = list(bout.seats.all())
    won = winner(seats)
    words = {
        "players": billing(seats),
        "game": GAMES[bout.game].name,
        "you": owner.shown_name,
        "winner": won and won.name,
        "ending": bout.ending and ending_name(bout),
        "why_off": bout.get_cancellation_display(),
    }
    data = {
        "id": bout.pk,
        "game": bout.game,
        "status": bout.status,
        "ending": bout.ending or None,
        "cancellation": bout.cancellation or None,
        "your_seat": next((seat.number for seat in seats if seat.user_id == owner.pk), None),
        "seats": [
            {
                "name": seat.name,
                "user": seat.user and seat.user.username,
                "bot": seat.bot or None,
                "place": seat.place,
            }
            for seat in seats
        ],
    }
    return Message(sentence(bout) % words, bout.get_absolute_url(), {"bout": data})


def _challenged(bout: Bout) -> str:
    return gettext("%(you)s is challenged to a bout of %(game)s: %(players)s.")


def _started(bout: Bout) -> str:
    return gettext("%(players)s: the bout of %(game)s has begun.")


def _to_move(bout: Bout) -> str:
    return gettext("%(players)s: %(you)s is to move.")


def _finished(bout: Bout) -> str:
    if winner(list(bout.seats.all())):
        return gettext("%(players)s: %(winner)s wins. %(ending)s.")
    return gettext("%(players)s: no winner. %(ending)s.")


def _cancelled(bout: Bout) -> str:
    return gettext("%(players)s: the bout is off. %(why_off)s")


TOPICS = [
    Topic(notifications.CHALLENGED.code, _("You are challenged"), _invited, partial(_describe, _challenged)),
    Topic(notifications.STARTED.code, _("A bout begins"), _players, partial(_describe, _started)),
    Topic(
        notifications.YOUR_MOVE.code,
        _("It is your move by correspondence"),
        _awaited,
        partial(_describe, _to_move),
    ),
    Topic(notifications.FINISHED.code, _("A bout ends"), _players, partial(_describe, _finished)),
    Topic(notifications.CANCELLED.code, _("A bout is called off"), _players, partial(_describe, _cancelled)),
]
