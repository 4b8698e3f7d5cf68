"""Scripts a trading bout: chosen cards in hand, loaded dice, and numbers that tuning does not move."""

from dataclasses import replace

from games.trading.cards import TechniqueCard, TrainingCard, card_to_json
from games.trading.cards.catalogue import basic_moves
from games.trading.cards.people import fighter_card
from games.trading.decks.deck import Deck
from games.trading.engine.setup import build_setup, read_setup
from games.trading.engine.state import TradingState
from games.trading.enums import Discipline, Place, RuleSet, Stats, TechniqueKind, Tier, Weapon, Zone
from games.trading.versions import RULES_VERSION

AVERAGE = Stats(5, 5, 5, 5, 5, 5)
CLEAN, PARTIAL, MISS = 100, 40, 1
NUMBERS = {
    "base_condition": 56,
    "condition_per_heart": 2,
    "base_gas": 4,
    "base_recovery": 5,
    "clean_over": 50,
    "partial_over": 25,
    "accuracy_per_point": 2,
    "beaten_to_it": 6,
    "beaten_per_speed": 0,
    "opening_percent": 50,
    "top_accuracy": 5,
    "power_percent": 4,
    "damage_per_gas_drained": 12,
    "base_knockdown": 21,
    "body_knockdown": 3,
    "legs_knockdown": 5,
    "shaken_knockdown": 10,
    "cut_chance": 8,
    "lethwei_cut_chance": 10,
    "worn_percent": 40,
    "damage_weight": 4,
    "side_damage_weight": 1,
    "landed_points": 10,
    "gas_points": 5,
    "clean_points": 14,
    "stop_points": 6,
    "counter_points": 6,
    "control_points": 8,
    "control_damage_points": 2,
    "domination_damage": 45,
}


def technique(id, damage=10, **fields):
    defaults = {
        "disciplines": (Discipline.MMA,),
        "gas": 0,
        "kind": TechniqueKind.STRIKE,
        "weapon": Weapon.PUNCH,
        "zone": Zone.HEAD,
        "positions": tuple(Place),
    }
    return TechniqueCard(
        id=id, name=id.title(), tier=Tier.PROSPECT, purse=1, damage=damage, **defaults | fields
    )


def training(id, *effects, gas=0):
    return TrainingCard(id=id, name=id.title(), tier=Tier.PROSPECT, purse=1, gas=gas, effects=effects)


class LoadedDice:
    def __init__(self, coin, rolls):
        self.coin, self.rolls = coin, iter(rolls)

    def below(self, limit):
        return self.coin

    def roll(self, sides):
        return next(self.rolls)


class Script:
    """A scripted bout. A side with up to seven fight cards holds them all, and redraws a used Technique.

    With no `numbers`, it has those of its version. Red has the `signature`.
    """

    def __init__(
        self,
        red=(),
        blue=(),
        *,
        rules=RuleSet.MMA,
        red_stats=AVERAGE,
        blue_stats=AVERAGE,
        title=False,
        events=(),
        numbers=NUMBERS,
        version=RULES_VERSION,
        signature=None,
    ):
        decks = [
            Deck((fighter_card(f"fighter-{seat}", "Someone", Tier.PROSPECT, [Discipline.MMA], stats), *cards))
            for seat, (cards, stats) in enumerate([(red, red_stats), (blue, blue_stats)])
        ]
        decks[0] = decks[0].with_fighter(replace(decks[0].fighter, signature=signature))
        setup = build_setup(decks, rules=rules, title=title, seed="script", version=version)
        if numbers:
            basics = [card_to_json(card) for card in basic_moves(1)]
            setup = {**setup, "tuning": {**setup["tuning"], **numbers}, "basics": basics}
        terms = read_setup(setup)
        self.bout = TradingState(replace(terms, events=events, events_json=[]), "script")
        self.red, self.blue = self.bout.sides
        self.events = self.bout.opening()

    def exchange(self, red=None, blue=None, *, rolls=(CLEAN, CLEAN), cut_rolls=(100, 100), coin=0):
        """Play two actions, each an attack's id or a whole action, and give the attacks that were made."""
        self.bout.dice = LoadedDice(coin, [rolls[0], cut_rolls[0], rolls[1], cut_rolls[1]])
        events = self._both(*(a if isinstance(a, dict) else {"attack": a} for a in (red, blue)))
        return [event.data for event in events if event.kind == "attack"]

    def corner(self, red=None, blue=None):
        self._both(red or {}, blue or {})

    def finish_round(self):
        """Nobody does anything more until the bell."""
        while self.bout.phase == "exchange":
            self.exchange()

    def next_round(self):
        self.finish_round()
        if self.bout.phase == "corner":
            self.corner()

    def option(self, card, slot="attack", seat=0):
        return next(option for option in self.bout.prompt(seat).choices[slot] if option["card"] == card)

    def last(self, kind):
        return next(event.data for event in reversed(self.events) if event.kind == kind)

    @property
    def result(self):
        outcome = self.bout.outcome()
        return outcome and (outcome.ending, outcome.ranking)

    def _both(self, red, blue):
        events = self.bout.apply(0, red) + self.bout.apply(1, blue)
        self.events += events
        return events
