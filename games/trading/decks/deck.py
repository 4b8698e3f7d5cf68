"""A deck as the engine takes it, with its cards sorted by type on request."""

from dataclasses import dataclass

from games.trading.cards import Card, CornerCard, FightCard, FighterCard, GearCard


@dataclass(frozen=True, slots=True)
class Deck:
    """A deck's cards, one element for each copy. `rules.assess` says whether they are legal."""

    cards: tuple[Card, ...]

    @property
    def fighter(self) -> FighterCard:
        for card in self.cards:
            if isinstance(card, FighterCard):
                return card
        raise ValueError("The deck has no Fighter card.")

    @property
    def corners(self) -> tuple[CornerCard, ...]:
        return tuple(card for card in self.cards if isinstance(card, CornerCard))

    @property
    def gear(self) -> tuple[GearCard, ...]:
        return tuple(card for card in self.cards if isinstance(card, GearCard))

    @property
    def fight_cards(self) -> tuple[FightCard, ...]:
        return tuple(card for card in self.cards if isinstance(card, FightCard))

    @property
    def purse(self) -> int:
        return sum(card.purse for card in self.cards)

    def with_fighter(self, fighter: FighterCard) -> "Deck":
        return Deck((fighter, *(card for card in self.cards if not isinstance(card, FighterCard))))
