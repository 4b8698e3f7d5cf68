"""Splits a bout's events into the passages that the table shows one at a time.

A passage is the introductions, one exchange, or one Corner Phase.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from bouts.games.trading.bout_cards import BoutCards
from bouts.games.trading.fragments import fragment
from bouts.presenters import CORNERS
from games.interface import Event, Json
from games.trading.cards import Card

SIDES_OF_THE_DIE = 100


@dataclass(frozen=True)
class RevealedChoice:
    """The cards that one corner played in an exchange, and what came of its attack."""

    seat: int
    attack_card: Card | None
    defence_card: Card | None
    training: tuple[Card, ...]
    attack: Json | None
    tuning: Json

    @property
    def corner(self) -> str:
        return CORNERS[self.seat]

    @property
    def cards(self) -> list[Card]:
        return [card for card in (self.attack_card, self.defence_card, *self.training) if card]

    @property
    def played(self) -> SafeString:
        """The attack and the defence as cards, for a screen that has room for them."""
        return fragment("played", attack=self.attack_card, defence=self.defence_card)

    @property
    def names(self) -> SafeString:
        return fragment(
            "played_names",
            attack=self.attack_card and self.attack_card.shown_name,
            defence=self.defence_card and self.defence_card.shown_name,
            training=tuple(card.shown_name for card in self.training),
        )

    @property
    def outcome(self) -> SafeString:
        """A word for how the attack went, and its damage."""
        if not (blow := self.attack):
            return fragment("outcome", how="cancelled" if self.attack_card else "none")
        feats = [feat for feat in ("submission", "knockdown", "counter") if blow[feat]]
        stopped = blow["grade"] == "miss" and blow["guarded_by"]
        how = feats[0] if feats else "stopped" if stopped else blow["grade"]
        return fragment("outcome", how=how, damage=blow["damage"], into_opening=blow.get("into_opening"))

    @property
    def roll(self) -> SafeString | str:
        """The die against the marks that it had to pass, which the modifiers have moved."""
        if not (blow := self.attack):
            return ""
        bonus = blow["total"] - blow["roll"]
        partial, clean = (
            min(max(self.tuning[mark] - bonus, 0), SIDES_OF_THE_DIE)
            for mark in ("partial_over", "clean_over")
        )
        return fragment("roll", roll=blow["roll"]) + fragment("roll_marks", partial=partial, clean=clean)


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


def name_of(reveal: Json) -> str:
    """Return the name of an exchange in an address, which is also the id of its prompts."""
    return f"r{reveal['round']}-e{reveal['exchange']}"


def passage_context(events: Sequence[Event], cards: BoutCards) -> dict[str, Any]:
    """Return the template context for the last passage in these events."""
    passage = events[passage_starts(events)[-1] :]
    kind, data = passage[0].kind, passage[0].data
    key = f"{kind}-{data.get('round')}-{data.get('exchange')}-{passage[-1].kind == 'result'}"
    context: dict[str, Any] = {"key": key, "events": passage}
    if kind == "reveal":
        return context | {
            "heading": _("Round %(round)d, exchange %(exchange)d") % data,
            "exchange": name_of(data),
            "showings": [_revealed_choice(seat, passage, cards) for seat in (0, 1)],
        }
    return context | {"heading": _("The introductions") if kind == "opening" else _("In the corners")}


def _revealed_choice(seat: int, passage: Sequence[Event], cards: BoutCards) -> RevealedChoice:
    reveal = passage[0].data
    choice = reveal["choices"][seat]
    attacks = (event.data for event in passage if event.kind == "attack" and event.data["seat"] == seat)
    return RevealedChoice(
        seat,
        attack_card=choice["attack"] and cards.frozen(choice["attack"]["card"]),
        defence_card=choice["defence"] and cards.frozen(choice["defence"]["card"]),
        training=tuple(cards.frozen(label["card"]) for label in choice["training"]),
        attack=next(attacks, None),
        tuning=cards.tuning,
    )
