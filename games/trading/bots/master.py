"""The master bot, which plays the rest of the round out many times before it chooses.

It imagines hands that the opponent could hold, and what they would do with each. Then it tries its most
promising choices in all those bouts, on the same dice, and takes the one that wins most. Its work is a fixed
number of imagined exchanges, so it chooses alike on any machine.
"""

from collections.abc import Sequence
from statistics import fmean

from games.dice import Dice
from games.interface import Event, Json, Prompt
from games.trading.bots.assumptions import assumptions_for
from games.trading.bots.expert import Plan, action_for, expert
from games.trading.bots.imagining import Imagination
from games.trading.bots.lookahead import Guess, guess_choices, promising_plans, quick_action
from games.trading.bots.stakes import Stakes, leads, winning_chance

WORK = 2000
"""The exchanges that it imagines for one choice."""
_EXCHANGES_A_GUESS = 20
"""It guesses the opponent's hand and choice once for each this many exchanges of work."""
_TRUST_IN_APPRAISAL = 0.5
"""How much a choice's appraisal counts, beside how it fares. It steadies a small sample."""


def master(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice, work: int = WORK) -> Json:
    if prompt.kind == "corner":
        return expert(view, prompt, events, dice)
    count = max(1, work // _EXCHANGES_A_GUESS)
    guesses = guess_choices(Imagination(view, events).bout, view, events, dice, count)
    shortlist = promising_plans(view, prompt.choices, events, guesses, dice)
    trials = max(1, work // (len(shortlist) * (view["exchanges"] - view["exchange"] + 1)))
    seed, so_far, unit = str(dice.below(2**32)), leads(view["seat"], events), Stakes(view, events).unit

    def promise(plan: Plan) -> float:
        action = action_for(plan, view, prompt.choices)
        chance = fmean(
            _play_to_the_bell(view, guesses[trial % len(guesses)], action, so_far, Dice(seed, trial))
            for trial in range(trials)
        )
        return chance + _TRUST_IN_APPRAISAL * unit * plan[0]

    return action_for(max(shortlist, key=promise), view, prompt.choices)


def _play_to_the_bell(view: Json, guess: Guess, action: Json, so_far: Sequence[float], dice: Dice) -> float:
    """Play a choice, finish the round with quick actions, and return the chance of winning."""
    seat, bout = view["seat"], guess.bout.copy(dice)
    bout.apply(seat, action)
    events = [Event("round", {}), *bout.apply(1 - seat, guess.action)]
    while bout.phase == "exchange":
        for each in (0, 1):
            events += bout.apply(each, quick_action(bout, each, dice))
    outcome = bout.outcome()
    if outcome and events[-2].kind != "bell":
        return float(outcome.ranking[0] == (seat,))
    round_leads = [*so_far[:-1], so_far[-1] + leads(seat, events)[0]]
    conditions = bout.sides[seat].condition, bout.sides[1 - seat].condition
    return winning_chance(round_leads, conditions, view["rounds"], view["exchanges"], assumptions_for(view))
