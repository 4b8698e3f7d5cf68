"""Builds a bout's setup, the JSON in which its cards and numbers are frozen, and reads it back."""

import marshal
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from games.dice import Dice
from games.interface import Json
from games.trading.cards import EventCard, TechniqueCard, card_from_json, card_to_json
from games.trading.cards.catalogue import basic_moves, catalogue
from games.trading.data_files import read_data
from games.trading.decks.deck import Deck
from games.trading.engine.prepared_deck import PreparedDeck
from games.trading.engine.rule_sets import RuleSetLimits, home_rules, rule_set_limits
from games.trading.engine.rulings import Rulings
from games.trading.engine.tuning import Tuning
from games.trading.enums import EventKind, RuleSet
from games.trading.versions import RULES_VERSION

PREPARED_DECKS_KEPT = 512
# Cache keys are made with `marshal`, which is several times as fast as JSON. This is its format version:
# later ones can write equal values in different ways.
_PLAIN_MARSHAL = 2


@dataclass(frozen=True, slots=True)
class ParsedSetup:
    """A setup, read and ready to play. Any number of bouts may share one."""

    rulings: Rulings
    title: bool
    events: Sequence[EventCard]
    events_json: list[Json]
    kits: Sequence[PreparedDeck]


def build_setup(
    decks: Sequence[Deck],
    *,
    rules: RuleSet | None = None,
    venue: str | None = None,
    title: bool = False,
    seed: str,
    version: int = RULES_VERSION,
) -> Json:
    """Freeze all that a bout needs. With no venue and no rules, the red deck's own rule set is used."""
    if len(decks) != 2:
        raise ValueError("A bout needs two decks.")
    chosen = None if venue is None else _venue(venue, rules, version)
    rules = RuleSet((chosen.rules if chosen else rules) or home_rules(decks[0].fighter.disciplines[0]))
    drawn, *others = draw_events(rules, seed, version)
    return {
        "version": version,
        "rules": rules.value,
        "allowed": rule_set_limits(rules, version).as_json(),
        "title": title,
        "tuning": dict(_numbers(version)),
        "events": [card_to_json(card, version) for card in (chosen or drawn, *others)],
        "basics": [card_to_json(card, version) for card in basic_moves(version)],
        "decks": [_deck_to_json(deck, version) for deck in decks],
    }


def read_setup(setup: Json) -> ParsedSetup:
    version, rules = setup["version"], RuleSet(setup["rules"])
    # Release 1 did not write what a rule set allows.
    allowed = RuleSetLimits.from_json(setup["allowed"]) if "allowed" in setup else rule_set_limits(rules, 1)
    rulings = Rulings(version, rules, allowed, Tuning(**setup["tuning"]))
    events = [card for card in map(card_from_json, setup["events"]) if isinstance(card, EventCard)]
    kits = [
        _prepared_deck(marshal.dumps([lines, setup["basics"]], _PLAIN_MARSHAL), rulings)
        for lines in setup["decks"]
    ]
    return ParsedSetup(
        rulings, setup["title"], events, [card_to_json(card, version) for card in events], kits
    )


@lru_cache(PREPARED_DECKS_KEPT)
def _prepared_deck(frozen: bytes, rulings: Rulings) -> PreparedDeck:
    """Return the prepared deck for a marshalled deck and its basic moves.

    It is cached, because a bout is rebuilt at every choice and this would be most of the work.
    """
    lines, basics = marshal.loads(frozen)
    moves = [card for card in map(card_from_json, basics) if isinstance(card, TechniqueCard)]
    return PreparedDeck(_deck_from_json(lines), moves, rulings)


def draw_events(rules: RuleSet, seed: str, version: int = RULES_VERSION) -> list[EventCard]:
    """Draw a bout's Event cards: a venue of this rule set, a crowd, a referee and a judging condition."""
    dice = Dice(seed, "events")
    return [dice.pick(cards) for cards in _event_piles(rules, version)]


def venues(rules: RuleSet | None = None, version: int = RULES_VERSION) -> list[EventCard]:
    return [card for card in events_of(EventKind.VENUE, version) if rules is None or card.rules == rules]


@cache
def _numbers(version: int) -> Json:
    return read_data("tuning", version)


@cache
def _event_piles(rules: RuleSet, version: int) -> list[list[EventCard]]:
    return [
        venues(rules, version) if kind is EventKind.VENUE else events_of(kind, version) for kind in EventKind
    ]


def events_of(kind: EventKind, version: int = RULES_VERSION) -> list[EventCard]:
    """Return the catalogue's Event cards of one kind."""
    return [card for card in catalogue(version).values() if isinstance(card, EventCard) and card.kind is kind]


def _venue(id: str, rules: RuleSet | None, version: int) -> EventCard:
    for card in venues(rules, version):
        if card.id == id:
            return card
    raise ValueError(f"There is no venue {id!r}" + (f" with {RuleSet(rules).label} rules." if rules else "."))


def _deck_to_json(deck: Deck, version: int) -> list[Json]:
    counts = sorted(Counter(deck.cards).items(), key=lambda line: line[0].id)
    return [{"count": count, "card": card_to_json(card, version)} for card, count in counts]


def _deck_from_json(lines: Sequence[Json]) -> Deck:
    return Deck(tuple(card for line in lines for card in [card_from_json(line["card"])] * line["count"]))
