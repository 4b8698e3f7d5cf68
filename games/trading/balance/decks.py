"""Ways to vary a legal deck, for the balance targets and the search."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from games.text import listed
from games.trading.cards import Card, CornerCard, FighterCard, TechniqueCard, TrainingCard
from games.trading.cards.catalogue import catalogue
from games.trading.cards.people import reference_fighter
from games.trading.decks.deck import Deck
from games.trading.decks.rules import STANDARD, assess_cards, is_off_discipline
from games.trading.decks.starters import starters_under
from games.trading.engine.rule_sets import banned_reason
from games.trading.enums import CardType, Discipline, RuleSet, Tier

STARTERS_BY_RULES = {rules: starters_under(rules) for rules in (RuleSet.STRIKING, RuleSet.MMA)}
"""The starter decks that meet one another under each rule set."""


def is_legal(deck: Deck) -> bool:
    return assess_cards(deck.cards).legal


def all_rounder(disciplines: Sequence[Discipline], tier: Tier) -> FighterCard:
    """Return a reference fighter of the first discipline, who has the others as well."""
    name = f"{listed(discipline.label for discipline in disciplines)} {tier.label}"
    return replace(reference_fighter(disciplines[0], tier), name=name, disciplines=tuple(disciplines))


def suited_cards(fighter: FighterCard, rules: RuleSet) -> list[Card]:
    """Return the cards that this fighter could take and use under these rules, with no extra Gas."""
    return [
        card
        for card in catalogue().values()
        if card.type not in (CardType.FIGHTER, CardType.EVENT)
        and not is_off_discipline(card, fighter)
        and not banned_reason(card, rules)
    ]


def replaced(deck: Deck, old: Card, new: Card, copies: int) -> Deck:
    """Return the deck with that many copies of one card changed for another."""
    cards = list(deck.cards)
    for _ in range(copies):
        cards[cards.index(old)] = new
    return Deck(tuple(cards))


def spend_purse(deck: Deck, rules: RuleSet) -> Deck:
    """Trade cards up for dearer ones that do the same job, closest match first, until the Purse is spent."""
    suited = suited_cards(deck.fighter, rules)
    while deck.purse < STANDARD.purse:
        upgrades = (replaced(deck, old, new, 1) for old, new in _upgrades(deck, suited))
        better = next(filter(is_legal, upgrades), None)
        if better is None:
            break
        deck = better
    return deck


def _upgrades(deck: Deck, suited: Iterable[Card]) -> list[tuple[Card, Card]]:
    spare, held = STANDARD.purse - deck.purse, dict.fromkeys(deck.cards)
    ranked = [
        (difference, old, new)
        for new in suited
        for old in held
        if 0 < new.purse - old.purse <= spare and (difference := _difference(old, new)) is not None
    ]
    return [(old, new) for _, old, new in sorted(ranked, key=lambda upgrade: upgrade[0])]


def _difference(old: Card, new: Card) -> int | None:
    """Return how unlike two cards are, or None if one cannot stand in for the other."""
    if isinstance(old, TechniqueCard) and isinstance(new, TechniqueCard):
        if old.kind is new.kind and old.positions[0] is new.positions[0]:
            return abs(old.gas - new.gas) + 2 * (old.zones != new.zones)
    elif isinstance(old, TrainingCard) and isinstance(new, TrainingCard):
        return 2 + abs(old.gas - new.gas)
    elif isinstance(old, CornerCard) and isinstance(new, CornerCard) and old.role is new.role:
        return 2
    return None
