"""Lays out the viewer's hand in the trading game, for choosing from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from bouts.games.trading.bout_cards import BoutCards
from bouts.games.trading.in_force import InForce
from games.interface import Json
from games.trading.cards import Card, TechniqueCard
from games.trading.text.card_text import card_text
from games.trading.text.influences import Influence, in_all

SLOTS = ("attack", "defence", "training")
# Each cached control takes about 4 kB.
CONTROLS_KEPT = 4096


@dataclass(frozen=True)
class HandCard:
    """A card in the viewer's hand, or a basic move, as the form offers it."""

    card: Card
    slot: str
    option: Json | None = None
    """The card's entry in an exchange's prompt, which has its true Gas cost and odds."""
    banned: bool = False
    chosen: bool = False
    copy: int = 0
    """How many copies of the same card come before it in the hand."""
    bites: tuple[Influence, ...] = ()
    """What Gear, Events and signatures do for it in particular."""

    def __hash__(self) -> int:
        return hash((self.card.id, self.copy, str(self.option)))

    @property
    def control(self) -> SafeString:
        return _control(self)

    @property
    def text(self) -> str:
        return _text_of(self.card)

    @property
    def bites_in_all(self) -> str:
        return in_all(self.bites)

    @property
    def chances(self) -> str:
        if not self.option or "odds" not in self.option:
            return ""
        return (
            f"{self.option['odds']['clean']}% clean, or {self.option['odds_guarded']['clean']}% if guarded."
        )


@lru_cache(1024)
def _text_of(card: Card) -> str:
    return " ".join(card_text(card))


@lru_cache(CONTROLS_KEPT)
def _control(held: HandCard) -> SafeString:
    """Return the HTML that offers one card.

    It is cached, since it is the slowest part of a table, and most of a hand is the same at the next
    exchange.
    """
    return render_to_string("bouts/trading/hand_card.html", {"held": held, "option": held.option})


def slot_of(card: Card) -> str:
    if isinstance(card, TechniqueCard):
        return "attack" if card.is_attack else "defence"
    return "training"


def in_order(ids: Sequence[str], cards: BoutCards) -> list[Card]:
    return sorted((cards[id] for id in ids), key=lambda card: (SLOTS.index(slot_of(card)), card.name))


def hand_context(view: Json, prompt: Json | None, cards: BoutCards) -> dict[str, Any]:
    choices = prompt["choices"] if prompt else {}
    options = {option["card"]: option for slot in SLOTS for option in choices.get(slot, ())}
    made = view["choice"] or {}
    played = [made.get("attack"), made.get("defence"), *made.get("training", ())]
    hand: list[HandCard] = []
    in_force = InForce(view, cards)
    for card in in_order([card["id"] for card in view["hand"]], cards):
        banned = card.id in choices.get("banned", ())
        copy = sum(held.card.id == card.id for held in hand)
        option = options.get(card.id)
        bites = in_force.favouring(card, option)
        hand.append(HandCard(card, slot_of(card), option, banned, card.id in played, copy, bites))
        if card.id in played:
            played.remove(card.id)
    basics = [
        HandCard(cards[id], slot_of(cards[id]), option) for id, option in options.items() if option["basic"]
    ]
    return {
        "hand": hand,
        "basics": [(slot, [basic for basic in basics if basic.slot == slot]) for slot in SLOTS[:2]],
        "corner_cards": [
            HandCard(cards[id], "corners", chosen=id in prompt["default"]["corners"])
            for id in choices.get("corners", ())
            if prompt
        ],
        "locked_in": [cards[id].name for slot in SLOTS[:2] if (id := made.get(slot))],
    }
