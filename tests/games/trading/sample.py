"""What the conformance suite needs to know about the trading game."""

from games.trading.decks.deck import Deck
from games.trading.decks.starters import starter_deck
from games.trading.engine.setup import build_setup
from games.trading.enums import Discipline, RuleSet


def setups():
    pairs = [
        (Discipline.MUAY_THAI, Discipline.TAEKWONDO, RuleSet.STRIKING),
        (Discipline.BJJ, Discipline.WRESTLING, RuleSet.MMA),
        (Discipline.JUDO, Discipline.MMA, RuleSet.MMA),
        (Discipline.BOXING, Discipline.KICKBOXING, RuleSet.BOXING),
        (Discipline.KYOKUSHIN, Discipline.BJJ, RuleSet.KYOKUSHIN),
        (Discipline.LETHWEI, Discipline.JUDO, RuleSet.LETHWEI),
    ]
    setups = [
        build_setup([starter_deck(red), starter_deck(blue)], rules=rules, title=number == 2, seed=str(number))
        for number, (red, blue, rules) in enumerate(pairs)
    ]
    boxing = starter_deck(Discipline.BOXING)
    drills = [card for card in boxing.fight_cards if card.type == "training"]
    runs_dry = Deck((boxing.fighter, *drills * 2))
    return [*setups, build_setup([runs_dry, boxing], seed="dry")]


def cards(bout):
    return [
        (side.seat, move.id)
        for side in bout.sides
        for move in (*side.hand, *side.pile, *side.discards, *side.spent)
    ]


def scramble(bout, seat, dice):
    side = bout.sides[seat]
    held = len(side.hand)
    cards = side.hand + side.pile
    dice.shuffle(cards)
    side.hand, side.pile = cards[:held], cards[held:]


def quiet_actions(bout):
    """Return the basic moves, for whoever has yet to choose."""
    action = {"attack": "basic-strike", "defence": "basic-guard-middle"} if bout.phase == "exchange" else {}
    return [(seat, action) for seat in bout.waiting()]
