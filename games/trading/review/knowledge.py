"""Removes from a real bout what one seat could not know, and puts guesses in its place."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from games.dice import Dice
from games.interface import Event, Json
from games.trading.bots.imagining import likely_deck, redealt
from games.trading.cards import TechniqueCard, card_from_json
from games.trading.engine.prepared_deck import PreparedDeck
from games.trading.engine.state import TradingState


class Knowledge:
    """Makes bouts that agree with everything that one seat knows.

    A player knows their own deck but not its order, and of the opponent's only the cards that were revealed.
    The judges' counts are kept, since anybody can work them out from the commentary.
    """

    def __init__(
        self, bout: TradingState, seat: int, events: Sequence[Event], holding: Sequence[str] = ()
    ) -> None:
        """Keep what the seat knows. `holding` has the ids of cards that the opponent is known to hold."""
        self._bout, self._seat = bout.copy(Dice("unused")), seat
        self._bout.omit_presentation()
        self._bout.sides[seat].pile.sort(key=attrgetter("id"))

        them = self._bout.sides[1 - seat]
        choices = (event.data["choices"][them.seat] for event in events if event.kind == "reveal")
        played = [id for choice in choices for id in cards_in(action_in(choice))]
        played, holding = ([id for id in ids if not them.kit.moves[id].is_basic] for ids in (played, holding))
        known = [card_from_json(them.kit.moves[id].json) for id in (*played, *holding)]
        basics = [
            card for card in map(card_from_json, them.kit.basics_json) if isinstance(card, TechniqueCard)
        ]
        deck = likely_deck(bout.view(seat)["seats"][them.seat], known, bout.rulings.version)
        kit = them.kit = PreparedDeck(deck, basics, bout.rulings)
        them.hand, them.pile, them.spent = [kit.moves[id] for id in holding], kit.pile.copy(), []
        them.discards = [kit.moves[id] for id in played if not kit.moves[id].is_training]
        for card in known:
            them.pile.remove(kit.moves[card.id])

    def bout(self, dice: Dice) -> TradingState:
        """Return one possible bout: both piles are shuffled, and the opponent's hand is made up."""
        return redealt(self._bout, self._seat, dice)


def action_in(revealed: Json) -> Json:
    """Return the action that one side of a reveal shows. It has no discard, which stays secret."""
    attack, defence = (revealed[slot] and revealed[slot]["card"] for slot in ("attack", "defence"))
    return {"attack": attack, "defence": defence, "training": [each["card"] for each in revealed["training"]]}


def cards_in(action: Json) -> Iterator[str]:
    """Return the ids of the cards that an action plays, in an exchange or in the corner."""
    ids: Iterable[str | None] = action.get("corners") or (
        action.get("attack"),
        action.get("defence"),
        *action.get("training", ()),
    )
    return filter(None, ids)
