"""Splits a bout's events into the passages that the table shows one at a time.

A passage is the introductions, one exchange, or one Corner Phase.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bouts.games.trading.bout_cards import BoutCards
from bouts.games.trading.in_force import InForce
from games.interface import Event, Json
from games.trading.cards import Card

CORNERS = ("red", "blue")
_MODIFIERS = {
    "skill": "skill",
    "card": "card",
    "situation": "effects",
    "beaten": "hit first",
    "guard": "guard",
}


@dataclass(frozen=True)
class RevealedChoice:
    """The cards that one corner played in an exchange, and what came of its attack."""

    corner: str
    cards: list[Card]
    first: bool
    attack: Json | None
    cancelled: bool
    bites: list[str]
    """What Gear, Events and signatures did to the attack."""

    @property
    def sum(self) -> str:
        """The arithmetic of the hit test, such as "Roll 52 +10 skill = 62"."""
        assert self.attack is not None
        terms = [
            f"{amount:+}\N{NO-BREAK SPACE}{label}"
            for key, label in _MODIFIERS.items()
            if (amount := self.attack["modifiers"][key])
        ]
        total = [f"=\N{NO-BREAK SPACE}{self.attack['total']}"] if terms else []
        return " ".join([f"Roll {self.attack['roll']}", *terms, *total]).replace("-", "−")


def passage_starts(events: Sequence[Event]) -> list[int]:
    """Return the index of the event with which each passage begins."""
    return [
        index
        for index, event in enumerate(events)
        if event.kind in ("opening", "reveal") or (event.kind == "corner" and event.data["seat"] == 0)
    ]


def latest_data(events: Sequence[Event], kind: str) -> Json:
    """Return the data of the last event of this kind."""
    return next(event.data for event in reversed(events) if event.kind == kind)


def passage_context(events: Sequence[Event], cards: BoutCards, in_force: InForce) -> dict[str, Any]:
    """Return the template context for the last passage in these events."""
    passage = events[passage_starts(events)[-1] :]
    kind, data = passage[0].kind, passage[0].data
    key = f"{kind}-{data.get('round')}-{data.get('exchange')}-{passage[-1].kind == 'result'}"
    context: dict[str, Any] = {"key": key, "events": passage}
    if kind == "reveal":
        heading = f"Round {data['round']}, exchange {data['exchange']}"
        return context | {
            "heading": heading,
            "showings": [_revealed_choice(seat, passage, cards, in_force) for seat in (0, 1)],
        }
    return context | {"heading": "The introductions" if kind == "opening" else "In the corners"}


def _revealed_choice(
    seat: int, passage: Sequence[Event], cards: BoutCards, in_force: InForce
) -> RevealedChoice:
    reveal = passage[0].data
    choice = reveal["choices"][seat]
    shown = [label for label in (choice["attack"], choice["defence"], *choice["training"]) if label]
    own = {event.kind: event.data for event in passage if event.data.get("seat") == seat}
    return RevealedChoice(
        CORNERS[seat],
        [cards[label["card"]] for label in shown],
        first=reveal["first"] == seat,
        attack=own.get("attack"),
        cancelled="cancelled" in own,
        bites=in_force.on_attack(own["attack"]) if "attack" in own else [],
    )
