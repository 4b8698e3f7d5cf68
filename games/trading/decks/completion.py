"""Fills the rest of a deck around the cards already chosen, with the Fighter's starter deck as its guide."""

from collections import Counter
from collections.abc import Iterable, Sequence

from games.trading.cards import Card, CornerCard, FightCard, FighterCard, GearCard, TechniqueCard
from games.trading.cards.catalogue import catalogue
from games.trading.cards.people import house_fighter
from games.trading.decks.analysis import Slot, slot_of
from games.trading.decks.list_lines import BadDeck
from games.trading.decks.rules import (
    FIGHT_CARDS,
    STANDARD,
    Finding,
    FindingCode,
    assess_cards,
    is_off_discipline,
)
from games.trading.decks.starters import starter_deck
from games.trading.engine.rule_sets import banned_reason, home_rules
from games.trading.enums import Discipline, Place, RuleSet, Zone
from games.translation import gettext as _

_CURED_BY_ADDING = {FindingCode.NO_FIGHTER, FindingCode.TOO_FEW_FIGHT_CARDS}

Role = tuple[Slot, Zone | None]


def complete(chosen: Sequence[Card], rules: RuleSet | None = None) -> list[Card]:
    """Return the cards to add to make a legal deck. If one would have to be removed, raise BadDeck."""
    start = assess_cards(chosen)
    if blocking := [problem for problem in start.problems if problem.code not in _CURED_BY_ADDING]:
        raise BadDeck(*blocking)
    fighter = start.fighter or _best_house_fighter(chosen, rules)
    deck = _Draft([*chosen] if start.fighter else [*chosen, fighter], fighter, rules)
    deck.check_affordable()
    deck.add_support(deck.guide, leaving=deck.guide_price())
    while deck.gaps:
        deck.cards.append(deck.next_fight_card())
    deck.add_support((*deck.guide, *(card for card in catalogue().values() if isinstance(card, CornerCard))))
    return deck.cards[len(chosen) :]


def _best_house_fighter(chosen: Sequence[Card], rules: RuleSet | None) -> FighterCard:
    def misfit(fighter: FighterCard) -> tuple[int, bool, int]:
        [discipline] = fighter.disciplines
        return (
            sum(is_off_discipline(card, fighter) for card in chosen),
            rules is not None and home_rules(discipline) is not rules,
            -sum(card in starter_deck(discipline).cards for card in chosen),
        )

    return min(map(house_fighter, Discipline), key=misfit)


def _role(card: FightCard) -> Role:
    return slot_of(card), card.zone if isinstance(card, TechniqueCard) and card.is_attack else None


class _Draft:
    """A deck that is being filled, with its Fighter's starter deck as `guide`."""

    def __init__(self, cards: list[Card], fighter: FighterCard, rules: RuleSet | None) -> None:
        self.cards = cards
        self.fighter = fighter
        self.rules = rules or home_rules(fighter.disciplines[0])
        self.guide = starter_deck(fighter.disciplines[0]).cards
        self.pool = [card for card in catalogue().values() if isinstance(card, FightCard)]

    @property
    def gaps(self) -> int:
        return FIGHT_CARDS - sum(isinstance(card, FightCard) for card in self.cards)

    @property
    def spare(self) -> int:
        return STANDARD.purse - sum(card.purse for card in self.cards)

    def check_affordable(self) -> None:
        least = sum(self._prices()[: self.gaps])
        if least > self.spare:
            message = _(
                "Even the cheapest cards would take the deck %(least)s over the Purse of %(purse)s. "
                "Remove a dear card first."
            ) % {"least": least - self.spare, "purse": STANDARD.purse}
            raise BadDeck(Finding(FindingCode.OVER_PURSE, message))

    def guide_price(self) -> int:
        """Return what the gaps would cost at the guide's average price, or their least cost if more."""
        price = sum(card.purse for card in self.guide if isinstance(card, FightCard))
        return max(price * self.gaps // FIGHT_CARDS, sum(self._prices()[: self.gaps]))

    def add_support(self, offered: Iterable[Card], leaving: int = 0) -> None:
        """Add each offered Corner and Gear card that has a free slot, has an effect and fits the Purse."""
        for card in offered:
            if not isinstance(card, CornerCard | GearCard) or banned_reason(card, self.rules):
                continue
            problems = assess_cards([*self.cards, card]).problems
            if card.purse <= self.spare - leaving and all(p.code in _CURED_BY_ADDING for p in problems):
                self.cards.append(card)

    def next_fight_card(self) -> FightCard:
        held = Counter(card.id for card in self.cards)
        guided = Counter(card.id for card in self.guide)
        wanted = Counter(_role(card) for card in self.guide if isinstance(card, FightCard))
        wanted.subtract(_role(card) for card in self.cards if isinstance(card, FightCard))
        prices, gaps, spare = self._prices(), self.gaps, self.spare
        # The dearest card that still lets the cheapest ones fill every other gap.
        most = spare - sum(prices[: gaps - 1])

        def merit(card: FightCard) -> tuple[float, ...]:
            return (
                not banned_reason(card, self.rules),
                not is_off_discipline(card, self.fighter),
                wanted[_role(card)] > 0,
                held[card.id] < guided[card.id],
                not isinstance(card, TechniqueCard)
                or Place.STANDING in card.positions
                or guided[card.id] > 0,
                wanted[_role(card)],
                -abs(card.purse - spare / gaps),
                -held[card.id],
            )

        return max((card for card in self.pool if card.purse <= most and self._room(card, held)), key=merit)

    def _room(self, card: Card, held: Counter[str]) -> int:
        """Return how many more copies of a card the deck may take."""
        return (STANDARD.copies or FIGHT_CARDS) - held[card.id]

    def _prices(self) -> list[int]:
        """Return the Purse cost of every copy that may still be added, cheapest first."""
        held = Counter(card.id for card in self.cards)
        return sorted(card.purse for card in self.pool for _ in range(self._room(card, held)))
