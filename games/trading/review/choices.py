"""Looks for a better choice than the one that a player made, and measures how much better it was."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from games.balance import Estimate, Sample
from games.dice import Dice
from games.interface import Event, Json, Prompt
from games.trading.bots.appraisal import ZONES
from games.trading.bots.expert import action_for
from games.trading.bots.lookahead import Guess, guess_choices, promising_plans
from games.trading.engine.state import TradingState
from games.trading.review.chances import played_to_the_bell
from games.trading.review.json_shapes import Outlook
from games.trading.review.knowledge import Knowledge, cards_in

_TRIALS_A_GUESS = 2
_FEWER_TO_SIFT = 4
"""The alternatives are sifted with this many times fewer trials than the best of them is measured with."""


@dataclass(frozen=True, slots=True)
class Alternative:
    action: Json
    gain: Estimate
    """What it would have added to the chance of winning, in percentage points."""
    outlook: list[Outlook]


def best_alternative(
    bout: TradingState, seat: int, events: Sequence[Event], played: Json, trials: int, dice: Dice
) -> Alternative | None:
    """Return the most promising other choice at this moment, or None if none looks better."""
    view, prompt, knowledge = bout.view(seat), bout.prompt(seat), Knowledge(bout, seat, events)
    assert prompt
    guesses = guess_choices(knowledge.bout, view, events, dice, max(1, trials // _FEWER_TO_SIFT))
    if prompt.kind == "corner":
        others = _corner_choices(prompt, played)
    else:
        plans = promising_plans(view, prompt.choices, events, guesses, dice)
        others = [action_for(plan, view, prompt.choices) for plan in plans]
    others = [action for action in others if sorted(cards_in(action)) != sorted(cards_in(played))]
    seed = str(dice.below(2**32))
    best = max([played, *others], key=lambda action: sum(_chances(action, seat, guesses, 1, seed)))
    if best is played:
        return None
    # The best of several noisy figures is too high, so it is measured again on new hands and dice.
    guesses = guess_choices(knowledge.bout, view, events, dice, max(1, trials // _TRIALS_A_GUESS))
    seed = str(dice.below(2**32))
    better, worse = (_chances(action, seat, guesses, _TRIALS_A_GUESS, seed) for action in (best, played))
    gain = Sample([one - other for one, other in zip(better, worse, strict=True)]).win_rate
    return Alternative(best, gain, [] if prompt.kind == "corner" else _outlook(guesses))


def _outlook(guesses: Sequence[Guess]) -> list[Outlook]:
    attacked = Counter(guess.option("attack")["zone"] for guess in guesses)
    guarded = Counter(zone for guess in guesses for zone in guess.option("defence")["covers"])
    each = 100 / len(guesses)
    return [
        {"zone": zone, "attack": round(each * attacked[zone]), "guard": round(each * guarded[zone])}
        for zone in ZONES
    ]


def _corner_choices(prompt: Prompt, played: Json) -> list[Json]:
    """Return each set of Corner cards, with the swaps that the player made."""
    cards = prompt.choices["corners"]
    sets = (some for size in range(len(cards) + 1) for some in combinations(cards, size))
    return [{**played, "corners": list(some)} for some in sets]


def _chances(action: Json, seat: int, guesses: Sequence[Guess], trials: int, seed: str) -> list[float]:
    """Return the chance of winning after an action, in each guessed bout. A seed gives the same dice."""
    chances = []
    for number, guess in enumerate(guesses):
        total = 0.0
        for trial in range(trials):
            dice = Dice(seed, number, trial)
            bout = guess.bout.copy(dice)
            bout.apply(seat, action)
            bout.apply(1 - seat, guess.action)
            total += played_to_the_bell(bout, seat, dice)
        chances.append(total / trials)
    return chances
