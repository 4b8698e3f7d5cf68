"""Rebuilds a bout from what one seat knows of it, with a guess at everything that is hidden."""

from collections import Counter
from collections.abc import Sequence

from games.dice import Dice
from games.interface import Event, Json
from games.trading.cards import Card, EventCard, FightCard, FighterCard, card_from_json
from games.trading.cards.catalogue import basic_moves, catalogue
from games.trading.cards.effects import Duration, Effect, EffectKind
from games.trading.decks.deck import Deck
from games.trading.decks.starters import starter_deck
from games.trading.engine.fighter_state import FighterState
from games.trading.engine.prepared_deck import PreparedDeck
from games.trading.engine.rulings import Rulings
from games.trading.engine.setup import ParsedSetup
from games.trading.engine.state import TradingState
from games.trading.enums import Place, RuleSet, Zone


class Imagination:
    """Makes bouts that agree with everything that one seat knows when it chooses for an exchange.

    A view lists neither deck, so each is taken to be its fighter's starter and the cards seen so far.
    """

    def __init__(self, view: Json, events: Sequence[Event]) -> None:
        self._seat: int = view["seat"]
        rulings = Rulings.of(RuleSet(view["rules"]), view["version"])
        held = [card_from_json(card) for card in view["hand"]]
        played = [_cards_played(seat, events, rulings.version) for seat in (0, 1)]
        known = [cards + held * (seat == self._seat) for seat, cards in enumerate(played)]
        kits = [
            PreparedDeck(likely_deck(shown, cards, rulings.version), basic_moves(rulings.version), rulings)
            for shown, cards in zip(view["seats"], known, strict=True)
        ]
        shared = [card for card in map(card_from_json, view["events"]) if isinstance(card, EventCard)]
        self._bout = TradingState(ParsedSetup(rulings, view["title"], shared, view["events"], kits), "")
        self._bout.round, self._bout.exchange = view["round"], view["exchange"]
        for side, shown, cards in zip(self._bout.sides, view["seats"], known, strict=True):
            _set_as_shown(side, shown)
            side.pile = side.kit.pile.copy()
            for card in cards:
                side.pile.remove(side.kit.moves[card.id])
            side.discards = [side.kit.moves[card.id] for card in played[side.seat]]
            side.hand = [side.kit.moves[card.id] for card in held if side.seat == self._seat]

    def bout(self, dice: Dice) -> TradingState:
        """Return one possible bout: both piles are shuffled, and the opponent is dealt a hand."""
        return redealt(self._bout, self._seat, dice)


def redealt(known: TradingState, seat: int, dice: Dice) -> TradingState:
    """Return a copy of a bout with both piles shuffled, and the hand of this seat's opponent filled up."""
    bout = known.copy(dice)
    for side in bout.sides:
        dice.shuffle(side.pile)
    bout.sides[1 - seat].refill()
    return bout


def _cards_played(seat: int, events: Sequence[Event], version: int) -> list[Card]:
    choices = (event.data["choices"][seat] for event in events if event.kind == "reveal")
    labels = (label for one in choices for label in (one["attack"], one["defence"], *one["training"]))
    cards = catalogue(version)
    return [cards[label["card"]] for label in labels if label and label["card"] in cards]


def likely_deck(shown: Json, known: Sequence[Card], version: int) -> Deck:
    """Return a guess at a deck: what a view shows of it, its fighter's starter and the cards known."""
    fighter = card_from_json(shown["fighter"])
    assert isinstance(fighter, FighterCard)
    usual: Sequence[FightCard] = starter_deck(fighter.disciplines[0], version).fight_cards
    fight_cards = Counter[Card](usual) | Counter(known)
    on_show = map(card_from_json, (*shown["corners"], *shown["gear"]))
    return Deck((fighter, *on_show, *fight_cards.elements()))


def _set_as_shown(side: FighterState, shown: Json) -> None:
    side.modifiers.end_round()
    for effect in shown["effects"]:
        # What was for the next exchange is by now for this one.
        lasts = Duration.EXCHANGE if effect["lasts"] == Duration.NEXT else Duration(effect["lasts"])
        in_force = Effect(EffectKind(effect["kind"]), effect["amount"], effect["only"], lasts=lasts)
        side.modifiers.add(in_force, effect["source"])
    side.condition, side.max_condition = shown["condition"], shown["max_condition"]
    side.gas, side.max_gas = shown["gas"], shown["max_gas"]
    side.cuts, side.knockdowns = shown["cuts"], shown["knockdowns"]
    side.slowed = side.speed - shown["speed"]
    side.place, side.open = Place(shown["place"]), shown["open"] and Zone(shown["open"])
