"""Decks and bots that do one thing only, to check that no one thing is enough to win."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from games.dice import Dice
from games.interface import Bot, Event, Json, Prompt
from games.trading.balance.decks import STARTERS_BY_RULES, all_rounder, is_legal, replaced, spend_purse
from games.trading.cards import Card, TechniqueCard, TrainingCard
from games.trading.cards.catalogue import catalogue
from games.trading.cards.effects import EffectKind
from games.trading.decks.deck import Deck
from games.trading.decks.rules import is_off_discipline
from games.trading.decks.starters import starter_deck
from games.trading.engine.rule_sets import banned_reason
from games.trading.enums import Discipline, Place, RuleSet, TechniqueKind, Tier, Zone

_THEME_CARDS = 18


@dataclass(frozen=True, slots=True)
class Challenger:
    """A deck, and the bot that plays it, which the search tries against the starter decks."""

    name: str
    deck: Deck
    bot: str | Bot = "expert"
    one_trick: bool = True


def _attacks(test: Callable[[TechniqueCard], bool]) -> Callable[[Card], bool]:
    return lambda card: (
        isinstance(card, TechniqueCard) and card.is_attack and Place.STANDING in card.positions and test(card)
    )


_THEMES: Mapping[str, Callable[[Card], bool]] = {
    "head shots": _attacks(lambda card: card.zone is Zone.HEAD),
    "body shots": _attacks(lambda card: card.zone is Zone.BODY),
    "leg shots": _attacks(lambda card: card.zone is Zone.LEGS),
    "grappling": _attacks(lambda card: card.zone is Zone.GRAPPLING),
    "heavy attacks": _attacks(lambda card: card.gas >= 4),
    "cheap attacks": _attacks(lambda card: card.gas <= 1),
    "cuts": _attacks(lambda card: any(effect.kind is EffectKind.CUT for effect in card.effects)),
    "counters": lambda card: isinstance(card, TechniqueCard) and card.kind is TechniqueKind.COUNTER,
    "Training": lambda card: isinstance(card, TrainingCard),
}


def always_hardest_attack(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
    """Choose the hardest attack that the fighter can pay for, every time."""
    if prompt.kind == "corner":
        return prompt.default
    playable = [option for option in prompt.choices["attack"] if option["playable"]]
    return {**prompt.default, "attack": max(playable, key=lambda option: option["damage"])["card"]}


def always_guard(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
    """Choose the basic strike, behind the best counter or else the widest guard, every time."""
    if prompt.kind == "corner":
        return prompt.default
    playable = [option for option in prompt.choices["defence"] if option["playable"]]
    best = max(playable, key=lambda option: (option["damage"], len(option["covers"])))
    return {**prompt.default, "attack": prompt.choices["attack"][-1]["card"], "defence": best["card"]}


@cache
def challengers(rules: RuleSet) -> Sequence[Challenger]:
    """Return the one-trick plans, then the starters, each led by a World Champion of three disciplines."""
    decks = {theme: _themed_deck(fits, rules) for theme, fits in _THEMES.items()}
    plans = [Challenger(f"all {theme}", deck) for theme, deck in decks.items()]
    plans.append(Challenger("always the hardest attack", decks["heavy attacks"], always_hardest_attack))
    plans.append(Challenger("never leaves its guard", decks["counters"], always_guard))
    field = STARTERS_BY_RULES[rules]
    for index, main in enumerate(field):
        fighter = all_rounder([main, field[index - 1], field[index - 2]], Tier.WORLD_CHAMPION)
        deck = spend_purse(starter_deck(main).with_fighter(fighter), rules)
        plans.append(Challenger(f"the {main.label} starter", deck, one_trick=False))
    return plans


def _themed_deck(fits: Callable[[Card], bool], rules: RuleSet) -> Deck:
    """Return the starter whose disciplines have most cards of a theme, with as many as will go in."""
    theme = [card for card in catalogue().values() if fits(card) and not banned_reason(card, rules)]

    def theme_cards(disciplines: Sequence[Discipline]) -> list[Card]:
        fighter = all_rounder(disciplines, Tier.PROSPECT)
        return [card for card in theme if not is_off_discipline(card, fighter)]

    trio = max(
        combinations(STARTERS_BY_RULES[rules], 3), key=lambda disciplines: len(theme_cards(disciplines))
    )
    disciplines = sorted(trio, key=lambda discipline: -len(theme_cards([discipline])))
    deck = starter_deck(disciplines[0]).with_fighter(all_rounder(disciplines, Tier.WORLD_CHAMPION))
    # Other attacks make way first, and the dearest of them first, to free the most Purse.
    others = [card for card in deck.fight_cards if not fits(card)]
    others.sort(key=lambda card: (isinstance(card, TechniqueCard) and card.is_attack, card.purse))
    for card in sorted(theme_cards(disciplines), key=lambda card: card.purse):
        while sum(map(fits, deck.cards)) < _THEME_CARDS and is_legal(
            more := replaced(deck, others[-1], card, 1)
        ):
            deck = more
            others.pop()
    return spend_purse(deck, rules)
