"""Arranges a deck for its pages: its cards by section, how full each slot is, and its analysis."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from decks.services.legality import assess_counts
from games.trading.cards import Card, FightCard, FighterCard
from games.trading.decks.analysis import Analysis, analyse, gas_cost, slot_of
from games.trading.decks.rules import (
    FIGHT_CARDS,
    FIGHT_TYPES,
    MOST_CORNERS,
    MOST_GEAR,
    STANDARD,
    Assessment,
    Finding,
    FindingCode,
    copies,
    is_off_discipline,
    of_type,
)
from games.trading.engine.rule_sets import banned_reason
from games.trading.enums import CardType, RuleSet
from games.trading.text.card_text import card_paragraph, type_line

SECTIONS = {
    "fighter": pgettext_lazy("label", "Fighter"),
    "corner": pgettext_lazy("label", "Corner"),
    "gear": pgettext_lazy("label", "Gear"),
    "attack": gettext_lazy("Attacks"),
    "defence": gettext_lazy("Defences"),
    "training": pgettext_lazy("label", "Training"),
    "event": pgettext_lazy("card type", "Events"),
}


@dataclass(frozen=True)
class CardLine:
    """One card of a deck, with its count and whatever is wrong with it."""

    card: Card
    count: int
    gas: int | None
    """The Gas that this deck's Fighter pays to play the card."""
    off_discipline: bool
    banned: str | None
    at_fault: bool

    @property
    def section(self) -> str:
        return section_of(self.card)

    @property
    def text(self) -> str:
        return f"{type_line(self.card)}. {card_paragraph(self.card)}"


@dataclass(frozen=True)
class Section:
    key: str
    label: str
    rows: list[CardLine]

    @property
    def count(self) -> int:
        return sum(row.count for row in self.rows)


@dataclass(frozen=True)
class Gauge:
    """How much of one limit, such as the Purse, a deck uses."""

    key: str
    label: str
    count: int
    most: int


@dataclass(frozen=True)
class DeckSummary:
    assessment: Assessment
    analysis: Analysis
    sections: list[Section]
    gauges: list[Gauge]

    @property
    def retired(self) -> list[Finding]:
        return [problem for problem in self.assessment.problems if problem.code is FindingCode.RETIRED_CARD]

    @property
    def tallest(self) -> int:
        """The most cards at any one Gas cost, which sets the scale of the Gas curve."""
        return max(1, *(step.cards for step in self.analysis.gas_curve))

    @property
    def widest(self) -> int:
        """The most attacks or guards for any one zone, which sets the scale of the zones' bars."""
        return max(1, *(max(zone.attacks, zone.guards) for zone in self.analysis.zones))


def summarise_deck(counts: Mapping[str, int], rules: RuleSet) -> DeckSummary:
    """Return all that a page shows of a deck with these cards, under this rule set."""
    assessment = assess_counts(counts, rules=rules)
    entries = assessment.entries
    faulted = {problem.card_id for problem in assessment.problems}
    rows = [_card_line(e.card, e.count, assessment.fighter, rules, e.card.id in faulted) for e in entries]
    rows.sort(key=lambda row: (row.gas or 0, row.card.shown_name))
    sections = [
        Section(key, str(label), [row for row in rows if row.section == key])
        for key, label in SECTIONS.items()
    ]
    return DeckSummary(
        assessment,
        analyse(assessment, rules),
        [section for section in sections if section.rows],
        [
            Gauge("purse", _("Purse"), assessment.purse, STANDARD.purse),
            Gauge("fighter", CardType.FIGHTER.label, copies(of_type(entries, CardType.FIGHTER)), 1),
            Gauge("corner", CardType.CORNER.label, copies(of_type(entries, CardType.CORNER)), MOST_CORNERS),
            Gauge("gear", CardType.GEAR.label, copies(of_type(entries, CardType.GEAR)), MOST_GEAR),
            Gauge("fight", _("Fight cards"), copies(of_type(entries, *FIGHT_TYPES)), FIGHT_CARDS),
        ],
    )


def section_of(card: Card) -> str:
    return slot_of(card).value if isinstance(card, FightCard) else card.type.value


def requested_rules(request: HttpRequest) -> RuleSet | None:
    asked = request.POST.get("rules") or request.GET.get("rules")
    return next((rules for rules in RuleSet if rules == asked), None)


def _card_line(
    card: Card, count: int, fighter: FighterCard | None, rules: RuleSet, at_fault: bool
) -> CardLine:
    gas = gas_cost(card, fighter) if isinstance(card, FightCard) else None
    return CardLine(card, count, gas, is_off_discipline(card, fighter), banned_reason(card, rules), at_fault)
