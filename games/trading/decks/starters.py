"""A ready-made deck for each discipline, led by its house fighter."""

from functools import cache

from games.trading.cards.catalogue import catalogue
from games.trading.cards.people import house_fighter
from games.trading.data_files import read_data
from games.trading.decks.deck import Deck
from games.trading.engine.rule_sets import home_rules
from games.trading.enums import Discipline, RuleSet
from games.trading.versions import RULES_VERSION


@cache
def starter_deck(discipline: Discipline, version: int = RULES_VERSION) -> Deck:
    """Return a discipline's legal deck, which has enough Purse to spare for a World Champion to lead it."""
    counts = read_data("starters", version)[discipline]
    cards = (catalogue(version)[id] for id, count in counts.items() for _ in range(count))
    return Deck((house_fighter(Discipline(discipline)), *cards))


def starters_built_for(rules: RuleSet) -> list[Discipline]:
    """Return the disciplines whose starters have these rules as their own."""
    return [discipline for discipline in Discipline if home_rules(discipline) is rules]


def starters_under(rules: RuleSet) -> list[Discipline]:
    """Return the disciplines whose starters can fight under a rule set.

    That is all of them under MMA, every striker under Striking, and otherwise those built for the rules.
    """
    if rules is RuleSet.MMA:
        return list(Discipline)
    if rules is RuleSet.STRIKING:
        return [discipline for discipline in Discipline if home_rules(discipline) is not RuleSet.MMA]
    return starters_built_for(rules)
