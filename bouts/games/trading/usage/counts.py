"""Counts how often people play each card and deck list against each other, and how often they win."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from bouts.models import Bout, Seat, Status, Usage
from common.errors import NotFound
from decks.models import Deck
from games.hosted import GAMES

LATEST_BOUTS = 10_000
# With fewer bouts than this, a win rate could be out by more than 20 points, and pages give only the counts.
ENOUGH_FOR_A_RATE = 20
_GAME = GAMES["trading"]
_LEVEL = [[0, 1]]
# No card's id has a colon.
_EVERY_DECK, _LIST = "every:", "list:"


def of_card(card_id: str) -> Usage:
    return _stored(card_id)


def of_deck(deck: Deck) -> Usage:
    """Return the totals of a published deck's list as it stands, whoever played it."""
    if not deck.published:
        raise NotFound(_("This deck is private, so its bouts are not counted."), code="not_published")
    return _stored(_subject_of_list(deck.card_ids))


def recount() -> None:
    """Count the latest bouts afresh.

    Adding each bout as it ends would be cheaper, but would miss the lists that an event shows later.
    """
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for cards, outcome in _decks_played():
        for subject in (_EVERY_DECK, _subject_of_list(cards), *set(cards)):
            totals[subject][outcome] += 1
    rows = [
        Usage(subject, totals[_EVERY_DECK].total(), each["win"], each["draw"], each["loss"])
        for subject, each in totals.items()
    ]
    with transaction.atomic():
        Usage.objects.all().delete()
        # Two counts that run at once have the same figures to store.
        Usage.objects.bulk_create(rows, ignore_conflicts=True)


def _decks_played() -> Iterator[tuple[list[str], str]]:
    """Yield the cards and the outcome of each deck that anyone may see, in the latest bouts of people."""
    not_a_contest = Seat.objects.filter(Q(user=None) | Q(left_early=True), bout=OuterRef("pk"))
    bouts = Bout.objects.filter(
        ~Exists(not_a_contest),
        game=_GAME.key,
        rules_version=_GAME.versions[-1],
        status=Status.FINISHED,
        sealed=False,
    ).order_by("-id")[:LATEST_BOUTS]
    seats = Seat.objects.filter(bout__in=bouts.values("pk"), lineup_public=True)
    for cards, place, ranking in seats.values_list("lineup__cards", "place", "bout__ranking"):
        yield cards, "draw" if ranking == _LEVEL else "win" if place == 1 else "loss"


def _subject_of_list(card_ids: Iterable[str]) -> str:
    return _LIST + hashlib.sha256(" ".join(sorted(card_ids)).encode()).hexdigest()


def _stored(subject: str) -> Usage:
    rows = Usage.objects.in_bulk([subject, _EVERY_DECK])
    sample = rows[_EVERY_DECK].sample if _EVERY_DECK in rows else 0
    return rows.get(subject) or Usage(subject, sample, wins=0, draws=0, losses=0)
