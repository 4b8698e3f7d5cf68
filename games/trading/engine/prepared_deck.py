"""Prepares a deck once for its fighter and rule set, so that an exchange has little left to look up."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from games.interface import Json
from games.trading.cards import FightCard, FighterCard, TechniqueCard, card_to_json
from games.trading.cards.effects import Effect, EffectKind, Trigger
from games.trading.decks.deck import Deck
from games.trading.decks.rules import is_off_discipline
from games.trading.engine.modifiers import Tags, Totals
from games.trading.engine.odds import OddsTable
from games.trading.engine.rule_sets import banned_reason
from games.trading.engine.rulings import Rulings
from games.trading.engine.tuning import Tuning
from games.trading.enums import Place, TechniqueKind, Weapon, Zone
from games.translation import in_english

_STRIKING_WEAPONS = {Weapon.PUNCH, Weapon.KICK, Weapon.KNEE, Weapon.ELBOW, Weapon.HEADBUTT}
_ATTACK_MODIFIERS = {
    EffectKind.KNOCKDOWN,
    EffectKind.CUT,
    EffectKind.PIERCE,
    EffectKind.FINISH,
    EffectKind.SCORE,
    EffectKind.OPENING,
}


class PreparedMove:
    """A fight card's numbers for one fighter under one rule set. Its copies share one instance."""

    # With over 30 attributes and no slots, Python would keep them in a dict, which is slower.
    __slots__ = (
        *("id", "name", "json", "label", "blank_attack", "options", "slot", "gas", "places"),
        *("banned", "why_banned", "off_discipline"),
        *("is_basic", "is_training", "is_attack", "is_strike", "is_counter", "is_submission"),
        *("zone", "covers", "opens", "tags", "zone_tags", "guard", "accuracy", "damage", "knockdown_at"),
        *("built_in", "when_played", "when_clean", "when_landed", "when_missed", "when_stopped"),
    )

    def __init__(self, card: FightCard, fighter: FighterCard, rulings: Rulings) -> None:
        tuning = rulings.tuning
        self.id = card.id
        self.name = card.name
        self.json = card_to_json(card, rulings.version)
        self.why_banned = partial(banned_reason, card, rulings.rules, rulings.allowed)
        self.banned = in_english(self.why_banned)()
        self.options: dict[tuple[str | None, int], Any] = {}
        """Its prompt entries before any opponent, by the reason that it cannot be played and its guard."""

        technique = card if isinstance(card, TechniqueCard) else None
        self.is_basic = False
        self.is_training = not technique
        self.is_attack = bool(technique and technique.is_attack)
        self.slot = "training" if not technique else "attack" if technique.is_attack else "defence"
        self.off_discipline = is_off_discipline(card, fighter)
        self.gas = card.gas + tuning.off_discipline_gas * self.off_discipline
        self.places = technique.positions if technique else tuple(Place)
        self.zone: Zone | None = technique.zone if technique else None
        self.covers = technique.covers if technique else ()
        self.guard = technique.guard if technique else 0
        self.accuracy = technique.accuracy if technique else 0
        self.is_strike = bool(technique and technique.weapon in _STRIKING_WEAPONS)
        self.is_counter = bool(technique and technique.kind is TechniqueKind.COUNTER)
        self.is_submission = bool(technique and technique.kind is TechniqueKind.SUBMISSION)
        self.opens = self.zone if technique and technique.opens else None
        """The zone at which playing it leaves the fighter open."""
        self.tags = _tags(technique.kind, technique.weapon, self.zone) if technique else _tags()
        self.zone_tags = _tags(self.zone)

        self.label = {"card": card.id, "name": card.name, "gas": self.gas}
        """The card as events show it."""
        if technique:
            self.label |= {"zone": self.json["zone"], "covers": self.json["covers"]}

        self.blank_attack = _blank_attack(self.json, tuning) if self.is_attack else {}
        """The data of its attack event before anything happens. A copy is quicker than a new one."""

        power = tuning.power_percent * (fighter.stats.power - tuning.average_power) * self.is_strike
        self.damage = (technique.damage * (100 + power) + 50) // 100 if technique else 0

        own = [effect for effect in card.effects if self.slot == "attack" and _is_built_in(effect)]
        self.built_in = Totals(**{effect.kind.value: effect.amount for effect in own})
        """The modifiers that are printed on this attack and apply to it alone."""
        self.when_played, self.when_clean, self.when_landed, self.when_missed, self.when_stopped = (
            [effect for effect in card.effects if effect.when is trigger and effect not in own]
            for trigger in Trigger
        )

        sturdier = {Zone.BODY: tuning.body_knockdown, Zone.LEGS: tuning.legs_knockdown, None: 0}
        self.knockdown_at = tuning.base_knockdown + sturdier.get(self.zone, 0) - self.built_in.knockdown
        """The damage at which a clean hit is a knockdown, before Heart and the effects in force."""


@cache
def _tags(*values: str | None) -> Tags:
    """Return the values as a set. Equal sets that are one object are much quicker to look up."""
    return frozenset(filter(None, values))


def _blank_attack(card: Json, tuning: Tuning) -> dict[str, Any]:
    return {
        "seat": None,
        "card": card["id"],
        "name": card["name"],
        "kind": card["kind"],
        "zone": card["zone"],
        **dict.fromkeys(("roll", "modifiers", "total", "grade", "guarded_by")),
        "damage": 0,
        "knockdown": False,
        "cut": False,
        "gas_drained": 0,
        "slowed": False,
        "submission": False,
        "counter": None,
        "moved": None,
        **({"into_opening": False, "style": 0} if tuning.opening_percent else {}),
    }


def _is_built_in(effect: Effect) -> bool:
    return effect.kind in _ATTACK_MODIFIERS and effect == Effect(effect.kind, effect.amount)


class PreparedDeck:
    """One seat's cards, ready for a bout, which the engine calls its `kit`. Their order does not matter."""

    def __init__(self, deck: Deck, basics: Sequence[TechniqueCard], rulings: Rulings) -> None:
        deck = Deck(tuple(sorted(deck.cards, key=lambda card: card.id)))
        self.fighter = deck.fighter
        self.corners = {card.id: card for card in deck.corners}
        self.corner_gas = {card.id: card.gas for card in deck.corners}
        self.free_corners = [id for id, gas in self.corner_gas.items() if not gas]
        self.basics = [PreparedMove(card, self.fighter, rulings) for card in basics]
        for move in self.basics:
            move.is_basic = True
        self.basic_attacks = [move for move in self.basics if move.is_attack]
        self.basic_guard = max(move.guard for move in self.basics)
        self.basic_guards = {zone: move.id for move in self.basics for zone in move.covers}

        distinct = {card.id: card for card in deck.fight_cards}
        self.moves = {id: PreparedMove(card, self.fighter, rulings) for id, card in distinct.items()}
        self.pile = [self.moves[card.id] for card in deck.fight_cards]
        self.moves.update((move.id, move) for move in self.basics)
        self.highest_cost = max(move.gas for move in self.moves.values())

        self.gear_effects = [
            effect
            for card in deck.gear
            if not banned_reason(card, rulings.rules, rulings.allowed)
            for effect in card.effects
        ]
        self.signature = self.fighter.signature
        self.fighter_json = card_to_json(self.fighter, rulings.version)
        self.corners_json = [card_to_json(card, rulings.version) for card in deck.corners]
        self.gear_json = [card_to_json(card, rulings.version) for card in deck.gear]
        self.basics_json = [move.json for move in self.basics]
        self.odds = OddsTable(rulings.tuning)
        self.options: dict[tuple[Place, int, int], tuple[dict[PreparedMove, Any], list[Any]]] = {}
        """Which of its `options` each move has, by the fighter's place, Gas and guard modifier."""
