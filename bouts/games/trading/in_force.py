"""Shows at the table what Gear, Event cards and signatures are doing to a bout."""

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from bouts.games.trading.bout_cards import BoutCards
from games.interface import Json
from games.trading.cards import Card, FighterCard, TechniqueCard
from games.trading.cards.effects import EffectKind
from games.trading.engine.rule_sets import banned_reason
from games.trading.enums import RuleSet
from games.trading.text.card_text import card_paragraph, signature_text
from games.trading.text.influences import Blow, Influence, bites, influences_on


class InForce:
    """The cards that hold for a whole bout. Version 1's are too slight to point out in the hand."""

    def __init__(self, view: Json, cards: BoutCards) -> None:
        self.shown = view.get("version", 1) > 1
        self._view = view
        self._cards = cards
        self._rules = RuleSet(view["rules"])

    @cached_property
    def _events(self) -> list[Card]:
        return [self._cards.frozen(card["id"]) for card in self._view["events"]]

    @cached_property
    def _brought(self) -> list[list[Card]]:
        return [
            [self._cards.frozen(card["id"]) for card in (seat["fighter"], *seat["gear"])]
            for seat in self._view["seats"]
        ]

    @cached_property
    def _selective(self) -> list[Influence]:
        """What is in force on the viewer, and bears on some of their cards more than on others."""
        own = self.always_on(self._view["seat"]) if self.shown else []
        return [each for each in own if each.effect.only or each.effect.kind is EffectKind.OPENING]

    def always_on(self, seat: int) -> list[Influence]:
        return influences_on(seat, self._brought, self._events, self._rules)

    def fighter(self, seat: int) -> FighterCard:
        card = self._brought[seat][0]
        assert isinstance(card, FighterCard)
        return card

    def tonight(self) -> list[tuple[str, str]]:
        """Return the name and text of each Event card."""
        return [(card.shown_name, card_paragraph(card)) for card in self._events]

    def brought_by(self, seat: int) -> list[tuple[str, str]]:
        """Return the name and text of a seat's signature and of its Gear."""
        lines = []
        for card in self._brought[seat]:
            if not isinstance(card, FighterCard):
                lines.append((card.shown_name, banned_reason(card, self._rules) or card_paragraph(card)))
            elif card.signature:
                lines.append((card.signature.shown_name, signature_text(card.signature)))
        return lines

    def favouring(self, card: Card, option: Json | None) -> tuple[Influence, ...]:
        """Return the influences that apply to this attack or counter of the viewer's, and not to all."""
        if not (option and option["playable"] and isinstance(card, TechniqueCard) and card.zone):
            return ()
        blow = Blow(card, into_opening=option.get("into_opening", False))
        return tuple(bites(blow, self._selective)) if self._selective else ()

    def on_attack(self, attack: Json) -> list[str]:
        """Return a line for each influence that changed an attack, or any counter to it."""
        if not self.shown:
            return []
        seat, grade, opening = attack["seat"], attack["grade"], attack.get("into_opening", False)
        guarded, own, theirs = bool(attack["guarded_by"]), self.always_on(seat), self.always_on(1 - seat)
        blow = Blow(self._technique(attack), grade != "miss", grade == "clean", guarded, opening)
        lines = list(map(str, bites(blow, own, theirs)))
        if counter := attack["counter"]:
            reply = Blow(self._technique(counter), into_opening=counter.get("into_opening", False))
            text = _("%(influence)s for the counter")
            lines += [text % {"influence": each} for each in bites(reply, theirs)]
        return lines

    def name_of(self, source: str) -> str:
        """Return the name of the card or signature that a passing effect came from, given the card's id."""
        card = self._cards[source]
        return (
            card.signature.shown_name if isinstance(card, FighterCard) and card.signature else card.shown_name
        )

    def _technique(self, blow: Json) -> TechniqueCard:
        card = self._cards.frozen(blow["card"])
        assert isinstance(card, TechniqueCard)
        return card
