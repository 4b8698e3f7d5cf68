"""Finds the best and the worst of the cards that real careers give, and plays one against the other."""

from collections.abc import Sequence
from itertools import product

from games.balance import Bench, Part, Series, Target, each
from games.trading.balance.matchup import DeckMatchup
from games.trading.cards import FighterCard
from games.trading.cards.people import career_cards, reference_fighter
from games.trading.decks.starters import starter_deck
from games.trading.engine.rule_sets import home_rules
from games.trading.enums import Discipline, Stats, Tier

_FINALISTS = 3
_PARTS_OF_A_HEAT = 6
"""A heat has this many times fewer bouts than the final."""


def best_against_worst(discipline: Discipline, tier: Tier, bot: str, bouts: int, seed: str) -> Part:
    """Rank the cards against a plain one, play off the two ends, and replay the widest gap on new seeds."""
    cards, plain = career_cards(discipline, tier), reference_fighter(discipline, tier)
    deck, heat, final = starter_deck(discipline), each(bouts, _PARTS_OF_A_HEAT), each(bouts, 1)
    name = f"Best against worst {discipline.label} {tier.label} card, between {bot}s"

    def series(pair: Sequence[FighterCard], count: int, stage: str) -> Series:
        matchup = DeckMatchup([deck.with_fighter(card) for card in pair], home_rules(discipline), (bot, bot))
        return Series(matchup, count, f"{seed}/{name}/{stage}", paired=True)

    def ranked(bench: Bench, pairs: list[tuple[FighterCard, FighterCard]], stage: str) -> list[int]:
        samples = bench.run([series(pair, heat, stage) for pair in pairs])
        return sorted(range(len(pairs)), key=lambda index: -samples[index].win_rate.value)

    def measure(bench: Bench) -> list[Target]:
        order = [cards[index] for index in ranked(bench, [(card, plain) for card in cards], "heat")]
        pairs = list(product(order[:_FINALISTS], order[-_FINALISTS:]))
        best, worst = pairs[ranked(bench, pairs, "play-off")[0]]
        [sample] = bench.run([series((best, worst), final, "final")])
        return [Target(name, 0, 62, sample.win_rate, f"{shape_of(best)} against {shape_of(worst)}")]

    return Part((len(cards) + _FINALISTS**2) * heat + final, measure)


def shape_of(card: FighterCard) -> str:
    """Return a card's stats in their printed order, and its signature."""
    stats = "/".join(str(getattr(card.stats, stat)) for stat in Stats._fields)
    return f"{stats} {card.signature.name}" if card.signature else stats
