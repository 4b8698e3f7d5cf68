"""Reviews a finished bout for one seat: its chances, its luck and its costliest choices.

The work is a fixed number of trials on dice of its own, so a bout's review is the same on any machine.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import hypot

from games.balance import Estimate, Sample
from games.dice import Dice
from games.hosted import GAMES
from games.interface import Event, Json
from games.replay import Replay, Step, StepKind
from games.trading.engine.state import TradingState
from games.trading.review.chances import played_to_the_bell
from games.trading.review.choices import best_alternative
from games.trading.review.json_shapes import Chance, CostlyChoice, Findings
from games.trading.review.knowledge import Knowledge, action_in, cards_in

TRIALS = 200
"""The times that the rest of a round is played out, for each figure."""
MOST_CHOICES = 3
LEAST_COST = 2
"""A choice that cost fewer points of winning chance than this is not mentioned."""


@dataclass(frozen=True, slots=True)
class _Moment:
    """A bout between two decisions, and the events that one seat had seen by then."""

    bout: TradingState
    seen: list[Event]


@dataclass(frozen=True, slots=True)
class _Decision:
    """A decision that both seats made, with one seat's step and its action in full."""

    before: _Moment
    step: Step
    action: Json
    after: _Moment


def review(setup: Json, seed: str, steps: Sequence[Step], seat: int, trials: int = TRIALS) -> Findings:
    start = _chance(_moment(Replay(GAMES["trading"], setup, seed), seat), seat, trials, "start")
    chances: list[Chance] = []
    choices, margins = [], []
    for decision in _decisions(setup, seed, steps, seat):
        if choice := _if_costly(decision, trials):
            choices.append(choice)
        before = decision.before.bout
        if before.phase == "exchange":
            chance = _chance(decision.after, seat, trials, decision.step.prompt)
            usual = _on_other_dice(decision, trials)
            margins += [chance.margin, usual.margin]
            chances.append(
                {
                    "round": before.round,
                    "exchange": before.exchange,
                    "chance": round(chance.value, 1),
                    "luck": round(chance.value - usual.value, 1),
                }
            )
    return {
        "start": round(start.value, 1),
        "chances": chances,
        "luck": round(sum(each["luck"] for each in chances), 1),
        "luck_margin": round(hypot(*margins), 1),
        "choices": sorted(choices, key=lambda choice: -choice["cost"])[:MOST_CHOICES],
    }


def _decisions(setup: Json, seed: str, steps: Sequence[Step], seat: int) -> Iterator[_Decision]:
    """Yield each decision that was played out, and so not one that a concession cut short."""
    replay = Replay(GAMES["trading"], setup, seed)
    answers = [step for step in steps if step.kind in (StepKind.CHOICE, StepKind.TIMEOUT)]
    for pair in zip(answers[::2], answers[1::2], strict=False):
        own, other = pair if pair[0].seat == seat else pair[::-1]
        before = _moment(replay, seat)
        replay.play(own)
        action = replay.state.view(seat)["choice"]
        replay.play(other)
        yield _Decision(before, own, action, _moment(replay, seat))


def _moment(replay: Replay, seat: int) -> _Moment:
    assert isinstance(replay.state, TradingState)
    return _Moment(replay.state.copy(Dice("unused")), [e for e in replay.events if e.visible_to(seat)])


def _chance(moment: _Moment, seat: int, trials: int, label: str) -> Estimate:
    knowledge, dice = Knowledge(moment.bout, seat, moment.seen), Dice("review", "chance", label)
    return Sample([played_to_the_bell(knowledge.bout(dice), seat, dice) for _ in range(trials)]).win_rate


def _on_other_dice(decision: _Decision, trials: int) -> Estimate:
    """Return the chance that an exchange's two choices give on average, over other rolls and draws."""
    before, seat = decision.before, decision.step.seat
    reveal = next(event for event in decision.after.seen[len(before.seen) :] if event.kind == "reveal")
    theirs = action_in(reveal.data["choices"][1 - seat])
    knowledge = Knowledge(before.bout, seat, before.seen, list(cards_in(theirs)))
    dice, sample = Dice("review", "luck", decision.step.prompt), Sample()
    for _ in range(trials):
        bout = knowledge.bout(dice)
        bout.apply(seat, decision.action)
        bout.apply(1 - seat, theirs)
        sample.scores.append(played_to_the_bell(bout, seat, dice))
    return sample.win_rate


def _if_costly(decision: _Decision, trials: int) -> CostlyChoice | None:
    """Return a choice if another was better, by enough to matter and by more than the trials' noise."""
    bout, step = decision.before.bout, decision.step
    dice = Dice("review", "choice", step.prompt)
    other = best_alternative(bout, step.seat, decision.before.seen, decision.action, trials, dice)
    if other is None or other.gain.value < max(LEAST_COST, other.gain.margin):
        return None
    return {
        "round": bout.round,
        "exchange": bout.exchange if bout.phase == "exchange" else None,
        "timed_out": step.kind is StepKind.TIMEOUT,
        "hand": [move.id for move in bout.sides[step.seat].hand],
        "played": list(cards_in(decision.action)),
        "better": list(cards_in(other.action)),
        "cost": round(other.gain.value, 1),
        "margin": round(other.gain.margin, 1),
        "outlook": other.outlook,
    }
