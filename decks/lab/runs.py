"""Starts, finds and cancels lab runs, within each player's daily limit."""

import secrets
from collections.abc import Collection, Iterator, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Case, F, Min, QuerySet, Sum, When
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.lookup import lock_account
from common.background import queue_after_commit
from common.errors import Conflict, NotFound, Refused, TooMany
from decks.models import LabChunk, LabRun, LabStatus, Use
from decks.services.editing import use_deck
from decks.services.legality import legal_deck
from decks.tasks import play_lab_chunk
from games.trading.cards import card_to_json
from games.trading.decks.deck import Deck
from games.trading.decks.starters import starters_under
from games.trading.engine.rule_sets import banned_reason, home_rules
from games.trading.enums import RuleSet

FEWEST_BOUTS = 100
USUAL_BOUTS = 4_000
MOST_BOUTS = 20_000
BOUTS_A_DAY = 100_000
BOUTS_A_CHUNK = 100
_MOST_BANNED_CARDS = 3
_DAY = timedelta(days=1)


@transaction.atomic
def start_run(
    user: User,
    deck_id: int,
    *,
    opponent_id: int | None = None,
    rule_sets: Collection[RuleSet] = (),
    bouts: int = USUAL_BOUTS,
    seed: str = "",
) -> LabRun:
    """Play a deck against the starters or another deck, by default under each rule set that suits it."""
    if not FEWEST_BOUTS <= bouts <= MOST_BOUTS:
        raise Refused(
            _("A run has from %(fewest)s to %(most)s bouts.")
            % {"fewest": FEWEST_BOUTS, "most": f"{MOST_BOUTS:,}"},
            code="invalid",
        )
    lock_account(user)
    stored = use_deck(user, deck_id, Use.LAB)
    deck = legal_deck(stored.card_ids)
    run = LabRun(owner=user, deck=stored, deck_version=stored.version, seed=seed or secrets.token_hex(8))
    run.cards = [card_to_json(card) for card in deck.cards]
    if opponent_id is not None:
        run.opponent = use_deck(user, opponent_id, Use.LAB)
        run.opponent_name = run.opponent.name
        run.opponent_cards = [
            card_to_json(card) for card in _legal_opponent_deck(run.opponent.card_ids).cards
        ]
    chosen = [rules for rules in RuleSet if rules in rule_sets] or suited_rule_sets(deck)
    pairings = [
        (starter, rules) for rules in chosen for starter in ([""] if run.opponent else starters_under(rules))
    ]
    chunks = list(_chunks(run, pairings, bouts))
    run.bouts = sum(chunk.bouts for chunk in chunks)
    _check_allowance(user, run.bouts)
    run.save()
    LabChunk.objects.bulk_create(chunks)
    queue_after_commit(play_lab_chunk, run.pk)
    return run


def run_of(user: User, run_id: int) -> LabRun:
    run = user.lab_runs.select_related("deck__owner").filter(pk=run_id).first()
    if run is None:
        raise NotFound(_("There is no such lab run, or it is someone else's."))
    return run


def cancel_run(user: User, run_id: int) -> LabRun:
    """Stop a run, keeping the bouts already played. A run that has ended stays as it is."""
    user.lab_runs.filter(pk=run_id, status=LabStatus.RUNNING).update(status=LabStatus.CANCELLED)
    return run_of(user, run_id)


def bouts_left_today(user: User) -> int:
    """Return how many more bouts the lab will play for a user. A stopped run counts what it played."""
    used = Case(When(status=LabStatus.RUNNING, then=F("bouts")), default=F("played"))
    runs = _of_the_last_day(user)
    return max(0, BOUTS_A_DAY - int(runs.aggregate(used=Sum(used, default=0))["used"]))


def suited_rule_sets(deck: Deck) -> list[RuleSet]:
    """Return the deck's own rule set, and each other that bans hardly any of its fight cards."""
    return [
        rules
        for rules in RuleSet
        if rules is home_rules(deck.fighter.disciplines[0])
        or sum(bool(banned_reason(card, rules)) for card in deck.fight_cards) <= _MOST_BANNED_CARDS
    ]


def _legal_opponent_deck(card_ids: Sequence[str]) -> Deck:
    try:
        return legal_deck(card_ids)
    except Refused as error:
        problems = error.fields["deck"]
        detail = " ".join([_("The opponent's deck is not legal."), *problems])
        raise Refused(detail, code=error.code, fields={"opponent": problems}) from error


def _chunks(run: LabRun, pairings: Sequence[tuple[str, RuleSet]], bouts: int) -> Iterator[LabChunk]:
    """Split a run into chunks, in which the pairings take turns.

    Every pairing gets the same even number of bouts, so that the deck plays half in each corner.
    """
    each = bouts // len(pairings) // 2 * 2
    for first in range(0, each, BOUTS_A_CHUNK):
        for starter, rules in pairings:
            yield LabChunk(
                run=run, starter=starter, rules=rules, first=first, bouts=min(BOUTS_A_CHUNK, each - first)
            )


def _check_allowance(user: User, bouts: int) -> None:
    if user.lab_runs.filter(status=LabStatus.RUNNING).exists():
        raise Conflict(_("You already have a run in the lab. Wait for it, or cancel it."), code="lab_busy")
    if bouts > (left := bouts_left_today(user)):
        raise TooMany(
            _("The lab plays %(most)s bouts for each player in 24 hours, and you have %(left)s left.")
            % {"most": f"{BOUTS_A_DAY:,}", "left": f"{left:,}"},
            code="lab_limit",
            retry_after=_seconds_until_more(user),
        )


def _seconds_until_more(user: User) -> int:
    """Return the seconds until the oldest run that counts towards the limit is a day old."""
    now = timezone.now()
    oldest = _of_the_last_day(user).aggregate(oldest=Min("created_at", default=now))["oldest"]
    return int((oldest + _DAY - now).total_seconds()) + 1


def _of_the_last_day(user: User) -> QuerySet[LabRun]:
    return user.lab_runs.filter(created_at__gt=timezone.now() - _DAY)
