"""Decides whether a deck is legal. The builder, the API, the commands and every bout ask `assess`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from games.text import listed
from games.trading.cards import Card, CornerCard, FighterCard, TechniqueCard
from games.trading.engine.rule_sets import banned_reason
from games.trading.engine.tuning import tuning
from games.trading.enums import CardType, CrewRole, LabelledEnum, RuleSet, Tier

FIGHT_CARDS = 30
MOST_CORNERS = 2
MOST_HEAD_TRAINERS = 1
MOST_GEAR = 2
FIGHT_TYPES = (CardType.TECHNIQUE, CardType.TRAINING)


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    """The deck limits that a host or an organiser may change."""

    purse: int = 60
    copies: int | None = 3
    """The most copies of one fight card. None lifts this house rule."""
    top_tier: Tier | None = None
    """The highest tier that any card may have."""


STANDARD = Limits()


class FindingCode(LabelledEnum):
    """The kinds of problem and warning that a deck or its list can have. Programs rely on these values."""

    UNREADABLE = "unreadable"
    TOO_LARGE = "too_large"
    BAD_COUNT = "bad_count"
    UNKNOWN_CARD = "unknown_card"
    AMBIGUOUS_NAME = "ambiguous_name"
    WRONG_ID = "wrong_id"
    RETIRED_CARD = "retired_card"

    NO_FIGHTER = "no_fighter"
    TOO_MANY_FIGHTERS = "too_many_fighters"
    TOO_MANY_CORNERS = "too_many_corners"
    TOO_MANY_HEAD_TRAINERS = "too_many_head_trainers"
    TOO_MUCH_GEAR = "too_much_gear"
    TOO_FEW_FIGHT_CARDS = "too_few_fight_cards"
    TOO_MANY_FIGHT_CARDS = "too_many_fight_cards"
    OVER_PURSE = "over_purse"
    TOO_MANY_COPIES = "too_many_copies"
    TAKEN_TWICE = "taken_twice"
    EVENT_CARD = "event_card"
    ABOVE_TIER_CAP = "above_tier_cap"

    OFF_DISCIPLINE = "off_discipline"
    BANNED = "banned"
    NO_EFFECT = "no_effect"
    NAMESAKE = "namesake"


@dataclass(frozen=True, slots=True)
class Entry:
    """Some copies of one card, and the line of a deck list that first named it."""

    card: Card
    count: int = 1
    line: int | None = None

    @property
    def purse(self) -> int:
        return self.card.purse * self.count

    def __str__(self) -> str:
        return self.card.name if self.count == 1 else f"{self.count} × {self.card.name}"


@dataclass(frozen=True, slots=True)
class Finding:
    """A problem or a warning about a deck or its list."""

    code: FindingCode
    message: str
    card: str | None = None
    """The name of the card at fault, if one is."""
    card_id: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}" if self.line else self.message


@dataclass(frozen=True, slots=True)
class Assessment:
    """A deck's cards, and everything that the deck rules found about them."""

    entries: tuple[Entry, ...]
    """An entry for each different card, in deck order."""
    problems: tuple[Finding, ...]
    warnings: tuple[Finding, ...] = ()
    """Findings that are worth knowing, but leave the deck legal."""

    @property
    def legal(self) -> bool:
        return not self.problems

    @property
    def purse(self) -> int:
        return sum(entry.purse for entry in self.entries)

    @property
    def cards(self) -> tuple[Card, ...]:
        """Return the deck's cards, one element for each copy."""
        return tuple(entry.card for entry in self.entries for _ in range(entry.count))

    @property
    def fighter(self) -> FighterCard | None:
        return fighter_of(self.entries)

    def after(self, problems: Iterable[Finding], warnings: Iterable[Finding] = ()) -> "Assessment":
        """Return a copy whose findings begin with these, which arose in finding the cards."""
        return replace(self, problems=(*problems, *self.problems), warnings=(*warnings, *self.warnings))


def assess(entries: Iterable[Entry], limits: Limits = STANDARD, rules: RuleSet | None = None) -> Assessment:
    """Return a deck's problems and warnings. A rule set's bans are checked only if one is given."""
    deck = summed(entries)
    problems = (*_slot_problems(deck), *_purse_problems(deck, limits), *_card_problems(deck, limits))
    return Assessment(deck, problems, tuple(_warnings(deck, rules)))


def assess_cards(
    cards: Iterable[Card], limits: Limits = STANDARD, rules: RuleSet | None = None
) -> Assessment:
    """Assess a deck that is given as cards, one element for each copy."""
    return assess(map(Entry, cards), limits, rules)


def summed(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Return one entry for each card, in an order that does not depend on how the deck was written down."""
    by_id: dict[str, Entry] = {}
    for entry in entries:
        first = by_id.get(entry.card.id)
        by_id[entry.card.id] = replace(first, count=first.count + entry.count) if first else entry
    return tuple(sorted(by_id.values(), key=lambda entry: deck_order(entry.card)))


_TYPE_ORDER = (CardType.FIGHTER, CardType.CORNER, CardType.GEAR, *FIGHT_TYPES, CardType.EVENT)


def deck_order(card: Card) -> tuple[int, str]:
    return _TYPE_ORDER.index(card.type), card.id


def of_type(entries: Iterable[Entry], *types: CardType) -> list[Entry]:
    return [entry for entry in entries if entry.card.type in types]


def copies(entries: Iterable[Entry]) -> int:
    return sum(entry.count for entry in entries)


def fighter_of(entries: Iterable[Entry]) -> FighterCard | None:
    return next((entry.card for entry in entries if isinstance(entry.card, FighterCard)), None)


def is_off_discipline(card: Card, fighter: FighterCard | None) -> bool:
    if fighter is None or not isinstance(card, TechniqueCard):
        return False
    return set(card.disciplines).isdisjoint(fighter.disciplines)


def is_head_trainer(card: Card) -> bool:
    return isinstance(card, CornerCard) and card.role is CrewRole.HEAD_TRAINER


def _card_finding(entry: Entry, code: FindingCode, message: str) -> Finding:
    return Finding(code, message, entry.card.name, entry.card.id, entry.line)


def _slot_problems(deck: Sequence[Entry]) -> Iterator[Finding]:
    fighters = of_type(deck, CardType.FIGHTER)
    if not fighters:
        yield Finding(FindingCode.NO_FIGHTER, "The deck has no Fighter. It needs exactly 1.")
    head_trainers = [entry for entry in deck if is_head_trainer(entry.card)]
    for code, taken, most, what in (
        (FindingCode.TOO_MANY_FIGHTERS, fighters, 1, "Fighters"),
        (FindingCode.TOO_MANY_CORNERS, of_type(deck, CardType.CORNER), MOST_CORNERS, "Corner cards"),
        (FindingCode.TOO_MANY_HEAD_TRAINERS, head_trainers, MOST_HEAD_TRAINERS, "Head Trainers"),
        (FindingCode.TOO_MUCH_GEAR, of_type(deck, CardType.GEAR), MOST_GEAR, "Gear cards"),
    ):
        if copies(taken) > most:
            last = max(reversed(taken), key=lambda entry: entry.line or 0)
            names = listed(map(str, taken))
            yield _card_finding(
                last, code, f"The deck has {copies(taken)} {what}, and may have {most}: {names}."
            )
    count = copies(of_type(deck, *FIGHT_TYPES))
    if count != FIGHT_CARDS:
        short = count < FIGHT_CARDS
        yield Finding(
            FindingCode.TOO_FEW_FIGHT_CARDS if short else FindingCode.TOO_MANY_FIGHT_CARDS,
            f"The deck needs exactly {FIGHT_CARDS} fight cards (Technique and Training), and has {count}. "
            f"{'Add' if short else 'Remove'} {abs(count - FIGHT_CARDS)}.",
        )


def _purse_problems(deck: Sequence[Entry], limits: Limits) -> Iterator[Finding]:
    cost = sum(entry.purse for entry in deck)
    if cost > limits.purse:
        dearest = sorted(deck, key=lambda entry: -entry.purse)[:3]
        yield Finding(
            FindingCode.OVER_PURSE,
            f"The deck costs {cost}, which is {cost - limits.purse} over the Purse of {limits.purse}. "
            f"Most goes on {listed(f'{entry} ({entry.purse})' for entry in dearest)}.",
        )


def _card_problems(deck: Sequence[Entry], limits: Limits) -> Iterator[Finding]:
    for entry in deck:
        card = entry.card
        if card.type is CardType.EVENT:
            message = f"{card.name} is an Event card. Events belong to the bout, never to a deck."
            yield _card_finding(entry, FindingCode.EVENT_CARD, message)
        elif card.type in (CardType.CORNER, CardType.GEAR) and entry.count > 1:
            message = (
                f"{card.name} is in the deck {entry.count} times. A {card.type.label} card is taken once."
            )
            yield _card_finding(entry, FindingCode.TAKEN_TWICE, message)
        elif card.type in FIGHT_TYPES and limits.copies is not None and entry.count > limits.copies:
            message = f"{card.name} has {entry.count} copies. A house rule allows at most {limits.copies}."
            yield _card_finding(entry, FindingCode.TOO_MANY_COPIES, message)
        if limits.top_tier and card.tier.rank > limits.top_tier.rank:
            message = f"{card.name} is {card.tier.label} tier, and the cap is {limits.top_tier.label}."
            yield _card_finding(entry, FindingCode.ABOVE_TIER_CAP, message)


def _warnings(deck: Sequence[Entry], rules: RuleSet | None) -> Iterator[Finding]:
    fighter = fighter_of(deck)
    for entry in deck:
        card = entry.card
        if rules and (reason := banned_reason(card, rules)):
            if card.type is CardType.GEAR:
                yield _card_finding(entry, FindingCode.NO_EFFECT, f"{card.name}: {reason}")
            else:
                yield _card_finding(entry, FindingCode.BANNED, f"{card.name} cannot be played: {reason}")
        if fighter and is_off_discipline(card, fighter):
            extra = tuning().off_discipline_gas
            message = f"{card.name} is outside the Fighter's disciplines, so it costs {extra} extra Gas."
            yield _card_finding(entry, FindingCode.OFF_DISCIPLINE, message)
