"""Stages a turn with chosen cards, from a small deck that tuning never touches."""

from games.fightcard.engine.setup import RULES_VERSION, build_setup
from games.fightcard.game import FightCardGame

GAME = FightCardGame()


def move(id, kind, level=None, mark="", bonus=0):
    fields = {"kind": kind, "level": level, "mark": mark, "bonus": bonus, "picture": "", "count": 3}
    return {"id": id, "name": id.replace("-", " ").title(), **fields}


SPARRING = {
    "id": "sparring",
    "name": "Sparring",
    "moves": [
        move("jab", "attack", "high", "1"),
        move("cross", "attack", "high", "2"),
        move("hook", "attack", "high", "3"),
        move("star", "attack", "high", "*"),
        move("high-axe-kick", "attack", "high"),
        move("low-kick", "attack", "low"),
        move("jumping", "stackable", bonus=1),
        move("spinning", "stackable", bonus=1),
        move("flying", "stackable", bonus=2),
        move("high-block", "block", "high"),
        move("low-block", "block", "low"),
        move("dodge", "dodge"),
    ],
    "combos": [
        {"name": "One-Two", "marks": ["1", "2"], "bonus": 1},
        {"name": "Double Jab, Hook", "marks": ["1", "1", "3"], "bonus": 2},
        {"name": "The Classic", "marks": ["1", "2", "3"], "bonus": 3},
    ],
}
OPEN = "jumping jumping jumping"
"""A row that neither attacks nor defends."""


def sparring(health=20, version=RULES_VERSION):
    return GAME.start(
        {**build_setup(["boxing", "boxing"], health, version), "arts": [SPARRING] * 2}, "staged"
    )[0]


def hold(fight, seat, cards):
    """Put these cards in a hand, from wherever they are, and fill it."""
    side = fight.sides[seat]
    side.pile, side.discards, side.hand = side.pile + side.discards + side.hand, [], cards.split()
    for card in side.hand:
        side.pile.remove(card)
    side.draw()


def turn(fight, red, blue):
    events = []
    for seat, cards in enumerate((red, blue)):
        hold(fight, seat, cards)
        events += fight.apply(seat, {"cards": cards.split()})
    return events


def of_kind(events, kind):
    return [event.data for event in events if event.kind == kind]


def dealt(red, blue=OPEN):
    """The damage that each row does to the other, which must not depend on who sits where."""
    ways = []
    for rows in ((red, blue), (blue, red)):
        fight = sparring()
        turn(fight, *rows)
        ways.append([20 - side.health for side in reversed(fight.sides)])
    assert ways[0] == ways[1][::-1]
    return tuple(ways[0])
