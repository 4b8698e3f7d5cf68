"""Reads and writes deck lists as text: one card a line, `COUNT NAME`."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from rapidfuzz import fuzz, process

from games.text import fold, listed
from games.trading.cards import Card, FighterCard, is_person
from games.trading.cards.catalogue import catalogue
from games.trading.decks.deck import Deck
from games.trading.decks.list_lines import Ambiguity, BadDeck, LineReading, ListLine, card_lines, list_text
from games.trading.decks.rules import (
    STANDARD,
    Assessment,
    Entry,
    Finding,
    FindingCode,
    Limits,
    assess,
    summed,
)
from games.trading.enums import RuleSet
from games.trading.text.card_text import type_line
from games.translation import gettext as _

__all__ = ["MAX_COUNT", "BadDeck", "DeckList", "PeopleLookup", "format_list", "parse_list", "read_deck"]

MAX_COUNT = 99
_NEAR_ENOUGH = 60
_READINGS_TRIED = 5
_NAMESAKES_SHOWN = 5
_LONGEST_QUOTE = 60


def _nobody(keys: Collection[str]) -> Iterable[Card]:
    return ()


@dataclass(frozen=True, slots=True)
class PeopleLookup:
    """Functions that find the cards of real people, who are too many to load. Each is called at most once."""

    with_ids: Callable[[Collection[str]], Iterable[Card]] = _nobody
    named: Callable[[Collection[str]], Iterable[Card]] = _nobody
    named_like: Callable[[Collection[str]], Iterable[Card]] = _nobody


NO_PEOPLE = PeopleLookup()


@dataclass(slots=True)
class DeckList:
    """What was read from a deck list, before the deck rules are checked."""

    title: str | None = None
    entries: list[Entry] = field(default_factory=list)
    problems: list[Finding] = field(default_factory=list)
    """A problem for each line that gave no card."""
    warnings: list[Finding] = field(default_factory=list)

    def assess(self, limits: Limits = STANDARD, rules: RuleSet | None = None) -> Assessment:
        return assess(self.entries, limits, rules).after(self.problems, self.warnings)


def read_deck(data: bytes) -> Deck:
    """Return the legal deck of catalogue cards that a list holds, or raise BadDeck with every cause."""
    assessment = parse_list(data).assess()
    if not assessment.legal:
        raise BadDeck(*assessment.problems)
    return Deck(assessment.cards)


def parse_list(data: bytes | str, people: PeopleLookup = NO_PEOPLE, encoding: str = "") -> DeckList:
    """Read every line that can be read. Raise BadDeck only if the text as a whole is no deck list."""
    lines = card_lines(list_text(data, encoding))
    index = _CardIndex([reading for line in lines for reading in line.readings], people)
    result = DeckList()
    unknown = []
    for line in lines:
        reading = next(filter(index.matches, line.readings), None)
        if reading and _is_card(line, reading):
            _take(reading, index.matches(reading), line.number, result)
        elif line.ambiguity is None:
            unknown.append(line)
        elif line.ambiguity is Ambiguity.TITLE and result.title in (None, line.text):
            result.title = line.text
        elif reading or (line.readings and line.ambiguity is not Ambiguity.NOTE):
            result.warnings.append(_skipped_line_warning(line))
    if not (result.entries or result.problems or unknown):
        raise BadDeck(
            Finding(
                FindingCode.UNREADABLE, _("The deck list is empty. Write a card a line, such as “3 Jab”.")
            )
        )
    if unknown:
        names = {reading.name for line in unknown for reading in line.readings[:_READINGS_TRIED]}
        known = [*catalogue().values(), *people.named_like(names)]
        choices = {fold(name): name for card in known for name in _names(card)}
        result.problems.extend(_not_found(line, index, choices) for line in unknown)
    result.problems.sort(key=lambda problem: problem.line or 0)
    return result


def format_list(entries: Iterable[Entry], title: str = "") -> str:
    """Return the text that `parse_list` reads back as the same deck, in English for any reader."""
    sections = [f"# Deck: {' '.join(title.split())}"] if title else []
    for heading, group in groupby(summed(entries), key=lambda entry: _heading(entry.card)):
        sections.append("\n".join([f"# {heading}", *(f"{e.count} {_written(e.card)}" for e in group)]))
    return "\n\n".join(sections) + "\n"


def _heading(card: Card) -> str:
    if isinstance(card, FighterCard) and card.house:
        return "Fighter (a fictional house fighter)"
    return card.type.english_label


def _written(card: Card) -> str:
    return f"{' '.join(card.name.split())} [{card.id}]" if is_person(card) else card.name


def _names(card: Card) -> list[str]:
    """Return what a list may call a card: its English name, and its name in the reader's language."""
    return list(dict.fromkeys([card.name, card.shown_name]))


def _letters(name: str) -> str:
    return re.sub(r"[ ':.,!\"-]", "", fold(name))


class _CardIndex:
    """Finds cards by name or id, among the catalogue and the people whom these readings might mean."""

    def __init__(self, readings: Sequence[LineReading], people: PeopleLookup) -> None:
        ids = {reading.id for reading in readings if reading.id}
        self.by_id = {**{card.id: card for card in people.with_ids(ids)}, **catalogue()}
        self._by_letters = {_letters(name): card for card in catalogue().values() for name in _names(card)}
        self._by_name: dict[str, list[Card]] = defaultdict(list)
        names = {reading.name for reading in readings if not reading.id}
        for card in (*catalogue().values(), *people.named(names)):
            for name in _names(card):
                self._by_name[fold(name)].append(card)

    def matches(self, reading: LineReading) -> list[Card]:
        if reading.id:
            card = self.by_id.get(reading.id)
            return [card] if card and _letters(reading.name) in ("", *map(_letters, _names(card))) else []
        if exact := self._by_name.get(fold(reading.name)):
            return exact
        loose = self._by_letters.get(_letters(reading.name))
        return [loose] if loose else []


def _is_card(line: ListLine, reading: LineReading) -> bool:
    """Say whether a line that names a card puts it into the deck."""
    if line.ambiguity is Ambiguity.TITLE:
        return reading.count is not None and line.text[0].isdigit()
    return line.ambiguity is not Ambiguity.NOTE


def _skipped_line_warning(line: ListLine) -> Finding:
    message = _("“%(text)s” was not read as a card. If it is one, write its count and name alone on a line.")
    return Finding(FindingCode.UNKNOWN_CARD, message % {"text": _shortened(line.text)}, line=line.number)


def _take(reading: LineReading, cards: Sequence[Card], line: int, result: DeckList) -> None:
    """Add a line's card to the result, or the problem with its count or its name."""
    card, *namesakes = cards
    count = _count(reading.count or "1")
    if reading.numbered:
        message = _("Is the number before %(card)s a count? Write it without a dot or bracket after it.") % {
            "card": card.shown_name
        }
        result.problems.append(Finding(FindingCode.BAD_COUNT, message, card.name, card.id, line))
    elif count is None:
        message = _("The count for %(card)s must be a whole number from 1 to %(most)s, not %(count)s.") % {
            "card": card.shown_name,
            "most": MAX_COUNT,
            "count": _shortened(reading.count or ""),
        }
        result.problems.append(Finding(FindingCode.BAD_COUNT, message, card.name, card.id, line))
    elif namesakes and is_person(card):
        message = _("%(count)s cards are named %(card)s. Say which by its id: %(choices)s.") % {
            "count": len(cards),
            "card": card.shown_name,
            "choices": _choices(cards),
        }
        result.problems.append(Finding(FindingCode.AMBIGUOUS_NAME, message, card.name, line=line))
    else:
        result.entries.append(Entry(card, count, line))
        # The catalogue's card wins, or anyone could break every starter list by taking a house card's name.
        if namesakes:
            message = _("%(card)s is the catalogue's card. For the person, write %(choices)s.") % {
                "card": card.shown_name,
                "choices": _choices(namesakes),
            }
            result.warnings.append(Finding(FindingCode.NAMESAKE, message, card.name, card.id, line))


def _count(text: str) -> int | None:
    whole = re.fullmatch(r"\+?0*(\d{1,3})(?:[.,]00?)?", text)
    return int(whole[1]) if whole and 1 <= int(whole[1]) <= MAX_COUNT else None


def _choices(cards: Sequence[Card]) -> str:
    shown = cards[:_NAMESAKES_SHOWN]
    return listed((f"“{_written(card)}” ({card.tier.label} {type_line(card)})" for card in shown), "or")


def _not_found(line: ListLine, index: _CardIndex, names: dict[str, str]) -> Finding:
    reading, suggestion = _nearest(line.readings, names)
    name = _shortened(reading.name)
    if reading.id and (card := index.by_id.get(reading.id)):
        message = _("[%(id)s] is %(card)s, not “%(name)s”. Correct the name, or remove the id.") % {
            "id": card.id,
            "card": card.shown_name,
            "name": name,
        }
        return Finding(FindingCode.WRONG_ID, message, name, line=line.number)
    if reading.id:
        message = _("No card in play has the id [%(id)s]. Remove it to find “%(name)s” by name.") % {
            "id": _shortened(reading.id),
            "name": name,
        }
    elif suggestion:
        message = _("There is no card named “%(name)s”. Did you mean “%(suggestion)s”?") % {
            "name": name,
            "suggestion": suggestion,
        }
    else:
        message = _("There is no card named “%(name)s”. If this line is a note, begin it with #.") % {
            "name": name
        }
    return Finding(FindingCode.UNKNOWN_CARD, message, name, line=line.number)


def _nearest(readings: Sequence[LineReading], names: dict[str, str]) -> tuple[LineReading, str | None]:
    """Return the reading that comes closest to a card's name, and that name."""
    if readings[0].id:
        return readings[0], None
    for scorer, cutoff in ((fuzz.ratio, _NEAR_ENOUGH), (fuzz.token_set_ratio, _NEAR_ENOUGH + 20)):
        near = [
            (found[1], reading, names[found[0]])
            for reading in readings[:_READINGS_TRIED]
            if (
                found := process.extractOne(
                    fold(reading.name), list(names), scorer=scorer, score_cutoff=cutoff
                )
            )
        ]
        if near:
            return max(near, key=lambda match: match[0])[1:]
    return readings[0], None


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
