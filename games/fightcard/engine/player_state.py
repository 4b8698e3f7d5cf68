"""One player's cards and health during a game of Fight Card!"""

from games.dice import Dice
from games.fightcard.cards import art_from_json
from games.fightcard.engine.json_shapes import FightCardArt, FightCardSide
from games.fightcard.engine.scoring import HAND_SIZE


class PlayerState:
    def __init__(self, seat: int, art: FightCardArt, health: int, seed: str) -> None:
        self.seat = seat
        self.art_json = art
        self.art = art_from_json(art)
        self.health = health
        self.pile = self.art.deck()
        self.hand: list[str] = []
        self.row: list[str] = []
        self.discards: list[str] = []
        self.taunt: str | None = None
        self._dice = Dice(seed, "deck", seat)
        self._dice.shuffle(self.pile)

    def lay(self, cards: list[str], taunt: str | None) -> None:
        """Move three cards from the hand to the face-down row."""
        for card in cards:
            self.hand.remove(card)
        self.row, self.taunt = list(cards), taunt

    def clear_row(self) -> None:
        self.discards += self.row
        self.row, self.taunt = [], None

    def draw(self) -> bool:
        """Fill the hand, and say whether the discards had to be shuffled to do it."""
        reshuffled = False
        while len(self.hand) < HAND_SIZE:
            if not self.pile:
                self.pile, self.discards = self.discards, []
                self._dice.shuffle(self.pile)
                reshuffled = True
            self.hand.append(self.pile.pop())
        return reshuffled

    def public_view(self) -> FightCardSide:
        """Return what anyone may see of this player."""
        return {
            "art": self.art_json,
            "health": self.health,
            "pile": len(self.pile),
            "discards": list(self.discards),
            "ready": bool(self.row),
        }
