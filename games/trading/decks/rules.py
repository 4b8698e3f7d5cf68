"""Decides whether a deck is legal. The builder, the API, the commands and every bout ask `assess`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from games.text import listed
from games.trading.cards import Card, CornerCard, FighterCard, TechniqueCard
from games.trading.engine.rule_sets import banned_reason
from games.trading.engine.tuning import tuning
from games.trading.enums import CardType, CrewRole, RuleSet, Tier
from games.translation import Translated, gettext_noop
from games.translation import gettext as _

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


class FindingCode(StrEnum):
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
        return self.card.shown_name if self.count == 1 else f"{self.count} × {self.card.shown_name}"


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
        if not self.line:
            return self.message
        return _("Line %(line)d: %(message)s") % {"line": self.line, "message": self.message}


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


_WRONG_NUMBER = Translated(
    {
        FindingCode.TOO_MANY_FIGHTERS: gettext_noop(
            "The deck has %(count)d Fighters, and may have %(most)d: %(cards)s."
        ),
        FindingCode.TOO_MANY_CORNERS: gettext_noop(
            "The deck has %(count)d Corner cards, and may have %(most)d: %(cards)s."
        ),
        FindingCode.TOO_MANY_HEAD_TRAINERS: gettext_noop(
            "The deck has %(count)d Head Trainers, and may have %(most)d: %(cards)s."
        ),
        FindingCode.TOO_MUCH_GEAR: gettext_noop(
            "The deck has %(count)d Gear cards, and may have %(most)d: %(cards)s."
        ),
        FindingCode.TOO_FEW_FIGHT_CARDS: gettext_noop(
            "The deck needs exactly %(needed)d fight cards (Technique and Training), and has %(count)d. "
            "Add %(difference)d."
        ),
        FindingCode.TOO_MANY_FIGHT_CARDS: gettext_noop(
            "The deck needs exactly %(needed)d fight cards (Technique and Training), and has %(count)d. "
            "Remove %(difference)d."
        ),
    }
)


def _slot_problems(deck: Sequence[Entry]) -> Iterator[Finding]:
    fighters = of_type(deck, CardType.FIGHTER)
    if not fighters:
        yield Finding(FindingCode.NO_FIGHTER, _("The deck has no Fighter. It needs exactly 1."))
    head_trainers = [entry for entry in deck if is_head_trainer(entry.card)]
    for code, taken, most in (
        (FindingCode.TOO_MANY_FIGHTERS, fighters, 1),
        (FindingCode.TOO_MANY_CORNERS, of_type(deck, CardType.CORNER), MOST_CORNERS),
        (FindingCode.TOO_MANY_HEAD_TRAINERS, head_trainers, MOST_HEAD_TRAINERS),
        (FindingCode.TOO_MUCH_GEAR, of_type(deck, CardType.GEAR), MOST_GEAR),
    ):
        if copies(taken) > most:
            last = max(reversed(taken), key=lambda entry: entry.line or 0)
            facts = {"count": copies(taken), "most": most, "cards": listed(map(str, taken))}
            yield _card_finding(last, code, _WRONG_NUMBER[code] % facts)
    count = copies(of_type(deck, *FIGHT_TYPES))
    if count != FIGHT_CARDS:
        code = FindingCode.TOO_FEW_FIGHT_CARDS if count < FIGHT_CARDS else FindingCode.TOO_MANY_FIGHT_CARDS
        figures = {"needed": FIGHT_CARDS, "count": count, "difference": abs(count - FIGHT_CARDS)}
        yield Finding(code, _WRONG_NUMBER[code] % figures)


def _purse_problems(deck: Sequence[Entry], limits: Limits) -> Iterator[Finding]:
    cost = sum(entry.purse for entry in deck)
    if cost > limits.purse:
        by_cost = sorted(deck, key=lambda entry: -entry.purse)
        dearest = listed(f"{entry} ({entry.purse})" for entry in by_cost[:3])
        yield Finding(
            FindingCode.OVER_PURSE,
            _(
                "The deck costs %(cost)s, which is %(over)s over the Purse of %(purse)s. Most goes on "
                "%(dearest)s."
            )
            % {"cost": cost, "over": cost - limits.purse, "purse": limits.purse, "dearest": dearest},
        )


def _card_problems(deck: Sequence[Entry], limits: Limits) -> Iterator[Finding]:
    for entry in deck:
        card = entry.card
        if card.type is CardType.EVENT:
            message = _("%(card)s is an Event card. Events belong to the bout, never to a deck.") % {
                "card": card.shown_name
            }
            yield _card_finding(entry, FindingCode.EVENT_CARD, message)
        elif card.type in (CardType.CORNER, CardType.GEAR) and entry.count > 1:
            message = _("%(card)s is in the deck %(count)s times. A %(type)s card is taken once.") % {
                "card": card.shown_name,
                "count": entry.count,
                "type": card.type.label,
            }
            yield _card_finding(entry, FindingCode.TAKEN_TWICE, message)
        elif card.type in FIGHT_TYPES and limits.copies is not None and entry.count > limits.copies:
            message = _("%(card)s has %(count)s copies. A house rule allows at most %(copies)s.") % {
                "card": card.shown_name,
                "count": entry.count,
                "copies": limits.copies,
            }
            yield _card_finding(entry, FindingCode.TOO_MANY_COPIES, message)
        if limits.top_tier and card.tier.rank > limits.top_tier.rank:
            message = _("%(card)s is %(tier)s tier, and the cap is %(top_tier)s.") % {
                "card": card.shown_name,
                "tier": card.tier.label,
                "top_tier": limits.top_tier.label,
            }
            yield _card_finding(entry, FindingCode.ABOVE_TIER_CAP, message)


def _warnings(deck: Sequence[Entry], rules: RuleSet | None) -> Iterator[Finding]:
    fighter = fighter_of(deck)
    for entry in deck:
        card = entry.card
        if rules and (reason := banned_reason(card, rules)):
            if card.type is CardType.GEAR:
                yield _card_finding(entry, FindingCode.NO_EFFECT, f"{card.shown_name}: {reason}")
            else:
                message = _("%(card)s cannot be played: %(reason)s") % {
                    "card": card.shown_name,
                    "reason": reason,
                }
                yield _card_finding(entry, FindingCode.BANNED, message)
        if fighter and is_off_discipline(card, fighter):
            extra = tuning().off_discipline_gas
            message = _("%(card)s is outside the Fighter's disciplines, so it costs %(extra)s extra Gas.") % {
                "card": card.shown_name,
                "extra": extra,
            }
            yield _card_finding(entry, FindingCode.OFF_DISCIPLINE, message)
