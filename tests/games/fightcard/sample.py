"""What the conformance suite needs to know about Fight Card!"""

from games.fightcard.catalogue import arts
from games.fightcard.engine.setup import HEALTH_TOTALS, build_setup


def setups():
    keys = list(arts())
    pairs = zip(keys, keys[1:] + keys[:1], strict=True)
    usual = [build_setup(pair, HEALTH_TOTALS[number % 2]) for number, pair in enumerate(pairs)]
    goes_the_distance = {**usual[0], "health": 200, "turn_limit": 12}
    return [*usual, goes_the_distance]


def cards(fight):
    return [(s.seat, card) for s in fight.sides for card in (*s.pile, *s.hand, *s.row, *s.discards)]


def scramble(fight, seat, dice):
    side = fight.sides[seat]
    laid, held = len(side.row), len(side.row) + len(side.hand)
    hidden = side.row + side.hand + side.pile
    dice.shuffle(hidden)
    side.row, side.hand, side.pile = hidden[:laid], hidden[laid:held], hidden[held:]


def quiet_actions(fight):
    """Return no actions, since every action names cards from a hand."""
    return []
