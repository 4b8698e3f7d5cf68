"""Names the source of each modifier of a roll.

An attack's event has only the sum of the effects on it, so this follows the earlier events to learn which
cards those came from.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from bouts.games.trading.bout_cards import BoutCards
from bouts.games.trading.in_force import InForce
from games.interface import Event, Json
from games.trading.cards import FighterCard, TechniqueCard
from games.trading.cards.effects import Effect, EffectKind, Trigger
from games.trading.cards.signatures import Moment
from games.trading.engine.modifiers import Modifiers
from games.translation import card_name

_TRIGGERED_BY = {
    "miss": (Trigger.MISSED,),
    "partial": (Trigger.LANDED,),
    "clean": (Trigger.LANDED, Trigger.CLEAN),
}
_ON_THE_ROLL = (EffectKind.ACCURACY, EffectKind.GUARD, EffectKind.PIERCE)


class Term(NamedTuple):
    """One amount that was added to a roll, and where it came from."""

    amount: int
    source: str


class RollSources:
    """The effects that were in force when one attack was made."""

    def __init__(self, attack: Json, events: Sequence[Event], cards: BoutCards, in_force: InForce) -> None:
        self._attack, self._cards, self._in_force = attack, cards, in_force
        self._gained = [Modifiers(), Modifiers()]
        self._rounds = events[0].data["rounds"]
        self._top: int | None = None
        for event in events:
            if event.data is attack:
                break
            self._follow(event.kind, event.data)

    def terms(self) -> list[Term]:
        """Return all that was added to the roll. The amounts come to the attack's total less its roll."""
        modifiers, seat = self._attack["modifiers"], self._attack["seat"]
        own, theirs = self._in_force.fighter(seat).stats, self._in_force.fighter(1 - seat).stats
        skill = _("Technique %(technique)d against Defence %(defence)d")
        situation = list(self._effects(seat, EffectKind.ACCURACY))
        if self._top == seat:
            situation.append(Term(self._cards.tuning["top_accuracy"], _("On top")))
        terms = [
            Term(modifiers["card"], _("%(card)s’s accuracy") % {"card": card_name(self._attack["name"])}),
            Term(modifiers["skill"], skill % {"technique": own.technique, "defence": theirs.defence}),
            *_adding_up(situation, modifiers["situation"], _("Other effects")),
            Term(modifiers["beaten"], _("Hit first by a faster fighter")),
            *self._guard(),
        ]
        return [term for term in terms if term.amount]

    def _guard(self) -> list[Term]:
        if not (guard := self._attack["guarded_by"]):
            return []
        seat, defence = self._attack["seat"], self._technique(guard)
        through, piercing = _("%(card)s, against a guard"), self._effects(seat, EffectKind.PIERCE)
        terms = [
            Term(-defence.guard, _("Guarded by %(card)s") % {"card": defence.shown_name}),
            *(Term(-amount, name) for amount, name in self._effects(1 - seat, EffectKind.GUARD)),
            *(Term(amount, through % {"card": name}) for amount, name in piercing),
        ]
        return _adding_up(terms, self._attack["modifiers"]["guard"], _("No guard was left to get through"))

    def _effects(self, seat: int, kind: EffectKind) -> Iterator[Term]:
        card = self._technique(self._attack)
        gained = [(self._in_force.name_of(id), effect) for effect, id in self._gained[seat].lasting]
        for name, effect in (*self._in_force.always_on(seat), *gained):
            if effect.kind is kind and effect.only in (None, card.kind, card.weapon, card.zone):
                yield Term(effect.amount, name)

    def _follow(self, kind: str, data: Json) -> None:
        if kind == "reveal":
            for seat, choice in enumerate(data["choices"]):
                for label in filter(None, (*choice["training"], choice["attack"], choice["defence"])):
                    self._trigger(seat, label["card"], Trigger.PLAYED)
        elif kind == "attack":
            self._trigger(data["seat"], data["card"], *_TRIGGERED_BY[data["grade"]])
            if data["grade"] == "miss" and data["guarded_by"]:
                self._trigger(1 - data["seat"], data["guarded_by"]["card"], Trigger.STOPPED)
        elif kind == "corner":
            for id in data["corners"]:
                self._trigger(data["seat"], id, *Trigger)
        elif kind == "status":
            self._top = data["top"]
            for seat in (0, 1):
                self._gained[seat].end_exchange() if data["exchange"] else self._start_round(seat, data)
        elif kind == "bell":
            for modifiers in self._gained:
                modifiers.end_round()

    def _start_round(self, seat: int, status: Json) -> None:
        fighter = self._in_force.fighter(seat)
        holds = {
            Moment.FIRST_ROUND: status["round"] == 1,
            Moment.LAST_ROUND: status["round"] == self._rounds,
            Moment.BEHIND: status["seats"][seat]["condition"] < status["seats"][1 - seat]["condition"],
        }
        if fighter.signature and holds.get(fighter.signature.moment):
            self._gain(seat, fighter.id, fighter.signature.effects)

    def _trigger(self, seat: int, id: str, *triggers: Trigger) -> None:
        card = self._cards.frozen(id)
        assert not isinstance(card, FighterCard)
        self._gain(seat, id, [effect for effect in card.effects if effect.when in triggers])

    def _gain(self, seat: int, id: str, effects: Sequence[Effect]) -> None:
        for effect in effects:
            if effect.kind in _ON_THE_ROLL:
                self._gained[seat ^ effect.on_opponent].add(effect, id)

    def _technique(self, label: Json) -> TechniqueCard:
        card = self._cards.frozen(label["card"])
        assert isinstance(card, TechniqueCard)
        return card


def _adding_up(terms: list[Term], total: int, rest: str) -> list[Term]:
    """Return the terms, and one more if they fall short of the total that the event has."""
    return [*terms, Term(total - sum(term.amount for term in terms), rest)]
