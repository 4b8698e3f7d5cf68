"""Decides which signature a career earns, and says why.

What each one does in a bout is in `games/trading/data/signatures.toml`.
"""

from collections.abc import Callable
from itertools import groupby
from math import ceil
from operator import itemgetter
from typing import NamedTuple, TypedDict

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from registry.careers.career import KNOCKOUTS, Career, CountedBout
from registry.enums import FightResult, Method

_WIN, _LOSS, _DRAW = FightResult.WIN, FightResult.LOSS, FightResult.DRAW


class SignatureBasis(TypedDict):
    """The signature that a career earned, with the figures that earned it. Each revision stores one."""

    id: str
    shown: int
    of: int


class Feats(NamedTuple):
    """The figures of a career that signatures look at. No contests are in none of them."""

    bouts: int
    wins: int
    unbeaten: int
    """This is the number of bouts if none was lost, and otherwise 0."""
    never_stopped: int
    """This is the number of bouts if every loss is known to have gone the distance, and otherwise 0."""
    first_round_wins: int
    late_wins: int
    knockouts: int
    submissions: int
    decision_wins: int
    stoppages: int
    """These are the bouts that ended inside the distance, won or lost."""
    longest_run: int
    comebacks: int


class Rule(NamedTuple):
    """What a signature needs: at least `least` of a feat, which is at least `percent` of the bouts."""

    feat: Callable[[Feats], int]
    least: int
    percent: int
    why: str | Promise


RULES = {
    "perfect_record": Rule(lambda f: f.unbeaten, 4, 0, _("Unbeaten in %(shown)s bouts.")),
    "hot_streak": Rule(lambda f: f.longest_run, 7, 20, _("Won at least %(shown)s bouts in a row.")),
    "fast_starter": Rule(
        lambda f: f.first_round_wins, 2, 28, _("Won %(shown)s of %(of)s bouts in the first round.")
    ),
    "tap_collector": Rule(lambda f: f.submissions, 2, 22, _("Won %(shown)s of %(of)s bouts by submission.")),
    "heavy_hands": Rule(
        lambda f: f.knockouts, 2, 33, _("Won %(shown)s of %(of)s bouts by knockout or technical knockout.")
    ),
    "late_finisher": Rule(
        lambda f: f.late_wins, 2, 10, _("Stopped %(shown)s opponents in the third round or later.")
    ),
    "iron_chin": Rule(lambda f: f.never_stopped, 4, 0, _("Never stopped in %(shown)s bouts.")),
    "ring_general": Rule(
        lambda f: f.decision_wins, 2, 35, _("Won %(shown)s of %(of)s bouts on the judges' cards.")
    ),
    "winning_habit": Rule(lambda f: f.wins, 3, 75, _("Won %(shown)s of %(of)s bouts.")),
    "old_hand": Rule(lambda f: f.bouts, 30, 0, _("Has fought %(shown)s bouts.")),
    "comeback": Rule(
        lambda f: f.comebacks, 2, 15, _("Answered a loss with a win %(shown)s times in %(of)s bouts.")
    ),
    "all_action": Rule(
        lambda f: f.stoppages, 3, 60, _("Win or lose, %(shown)s of %(of)s bouts ended inside the distance.")
    ),
    "point_to_prove": Rule(
        lambda f: f.wins, 0, 0, _("Has won %(shown)s of %(of)s so far, and the story is still being written.")
    ),
}
"""A career earns the first of these that it meets. The last needs nothing."""


def signature_basis(career: Career) -> SignatureBasis:
    feats = feats_of(career)
    return next(
        SignatureBasis(id=id, shown=shown, of=feats.bouts)
        for id, rule in RULES.items()
        if (shown := rule.feat(feats)) >= rule.least and 100 * shown >= rule.percent * feats.bouts
    )


def explain_signature(basis: SignatureBasis) -> str:
    """Return a sentence that says what in the record earned the signature."""
    return str(RULES[basis["id"]].why) % basis


def feats_of(career: Career) -> Feats:
    tally = career.tally()
    bouts = tally.bouts - tally.no_contests

    def wins(test: Callable[[CountedBout], object]) -> int:
        return career.count(lambda bout: bout.result == _WIN and test(bout))

    may_have_been_stopped = career.count(lambda b: b.result == _LOSS and b.method != Method.DECISION)
    longest_run, comebacks = _runs(career)
    # Totals alone prove a run, since the other results can part the wins only so many times.
    must_have_run = ceil(tally.wins / (tally.losses + tally.draws + 1))
    return Feats(
        bouts,
        tally.wins,
        unbeaten=0 if tally.losses else bouts,
        never_stopped=0 if may_have_been_stopped else bouts,
        first_round_wins=wins(lambda bout: bout.is_stoppage and bout.round == 1),
        late_wins=wins(lambda bout: bout.is_stoppage and (bout.round or 0) >= 3),
        knockouts=wins(lambda bout: bout.method in KNOCKOUTS),
        submissions=wins(lambda bout: bout.method == Method.SUBMISSION),
        decision_wins=wins(lambda bout: bout.method == Method.DECISION),
        stoppages=career.count(lambda bout: bout.is_stoppage and bout.result in (_WIN, _LOSS)),
        longest_run=max(longest_run, must_have_run),
        comebacks=comebacks,
    )


def _runs(career: Career) -> tuple[int, int]:
    """Return the longest run of wins, and how often a win came straight after a loss.

    Bouts that share a date have no known order, so unless all of them are wins they only end a run.
    """
    run = longest = comebacks = 0
    had_lost = False
    decided = sorted(dated for dated in career.results if dated[1] in (_WIN, _LOSS, _DRAW))
    for _day, on_the_day in groupby(decided, itemgetter(0)):
        results = [result for _day, result in on_the_day]
        all_won = set(results) == {_WIN}
        run = run + len(results) if all_won else 0
        longest = max(longest, run)
        comebacks += had_lost and all_won
        had_lost = _LOSS in results
    return longest, comebacks
