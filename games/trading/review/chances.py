"""Estimates a seat's chance of winning, by playing a round out and judging how the bout then stands."""

from functools import cache
from statistics import fmean

from games.dice import Dice
from games.trading.bots.assumptions import ASSUMPTIONS
from games.trading.bots.lookahead import quick_action
from games.trading.bots.stakes import with_stoppages
from games.trading.engine.judging import round_margins
from games.trading.engine.state import TradingState

_ROUND_MARGINS = {-2: 0.06, -1: 0.44, 1: 0.44, 2: 0.06}
"""The chance of each margin on a judge's card, in a round between equals that has yet to be fought."""


def played_to_the_bell(bout: TradingState, seat: int, dice: Dice) -> float:
    """Finish the round with quick actions, which changes the bout, and return the seat's winning chance."""
    while bout.phase == "exchange":
        for each in (0, 1):
            bout.apply(each, quick_action(bout, each, dice))
    conditions = bout.sides[seat].condition, bout.sides[1 - seat].condition
    if bout.phase == "corner" and any(side.cuts >= bout.tuning.cut_limit for side in bout.sides):
        # The default calls any cutman, so this settles whether the doctor stops the bout.
        for each in (0, 1):
            prompt = bout.prompt(each)
            assert prompt
            bout.apply(each, prompt.default)
    if outcome := bout.outcome():
        best = outcome.ranking[0]
        return (seat in best) / len(best)
    later = bout.rounds - len(bout.completed)
    margins = [round_margins(tallies[seat], tallies[1 - seat], bout.tuning) for tallies in bout.completed]
    on_points = fmean(_holds(sum(card), later) for card in zip(*margins, strict=True))
    return with_stoppages(
        on_points, conditions, later, bout.tuning.exchanges, ASSUMPTIONS[bout.rulings.version]
    )


@cache
def _holds(lead: int, rounds: int) -> float:
    """Return the chance that a lead on one judge's card survives so many rounds. Level counts as half."""
    if not rounds:
        return (lead > 0) + (lead == 0) / 2
    return sum(chance * _holds(lead + margin, rounds - 1) for margin, chance in _ROUND_MARGINS.items())
