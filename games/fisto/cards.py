"""The cards of Super Fisto. Copies are alike, so a card is known everywhere by the id of its kind."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Final, Literal

from games.interface import Json
from games.translation import card_name

CardType = Literal["chibi", "thrack", "fisto", "physics", "chi", "snoop"]

RAINBOW: Final = "rainbow"
WHITE: Final = "white"
BLACK: Final = "black"

LANDO: Final = "lando"
CHI_POOL: Final = "chi-pool"
THUMB_NA: Final = "thumb-na"
SLIP_NA: Final = "slip-na"
HOOGEY_WA: Final = "hoogey-wa"
PINCHY: Final = "pinchy"
FOB_OFF: Final = "fob-off"
KABLOOEY: Final = "kablooey"

DRAIN: Final = "drain"
CHARGE: Final = "charge"
X_RAY: Final = "x-ray"
BLACKOUT: Final = "blackout"
NIGHTMIRROR: Final = "nightmirror"
MELLOW: Final = "mellow"

CHI_1: Final = "chi-1"

SPECTRAL: Final = "spectral"
STALKING: Final = "stalking"
SHADOW: Final = "shadow"
SNOOP: Final = frozenset({SPECTRAL, STALKING, SHADOW})

BLACK_RUN = 3
"""How many Chibis of one colour spare a Black Chibi its penalty."""


@dataclass(frozen=True, slots=True)
class Card:
    """A kind of card, and how many copies of it the deck holds."""

    id: str
    name: str
    type: CardType
    count: int
    level: int = 0
    penalty: int = 0
    """The number of cards drawn for playing it badly or, for Shadow Snoop, for covering it."""
    outcomes: Sequence[str] = ()
    """What a challenger who opens with this Fisto, and wins, may do to the Thrack."""
    super: bool = False
    invented: bool = False

    @property
    def shown_name(self) -> str:
        return card_name(self.name)


Cards = Mapping[str, Card]


@cache
def deck_data() -> dict[str, Any]:
    return tomllib.loads((files("games.fisto") / "data" / "deck.toml").read_text(encoding="utf-8"))


def read_cards(rows: Sequence[Json]) -> Cards:
    # Bots read the deck for every decision, and it is nearly always today's.
    return catalogue() if rows == deck_data()["cards"] else _by_id(rows)


def _by_id(rows: Sequence[Json]) -> Cards:
    return {row["id"]: Card(**row) for row in rows}


@cache
def catalogue() -> Cards:
    """Return the cards of today's deck, by id. A game in progress uses the deck frozen in its setup."""
    return _by_id(deck_data()["cards"])


def chibi_fits(chibi: str, top: Card) -> bool:
    """Return whether a Chibi's colour lets it go on this top card."""
    return top.type != "chibi" or chibi in (top.id, RAINBOW, WHITE, BLACK) or top.id == RAINBOW


def penalty(card: Card, pile: Sequence[str], cards: Cards, *, mellow: bool) -> int:
    """Return how many cards a player must draw for playing this card on that pile."""
    top = pile[-1] if pile else None
    if card.type == "physics" and top == SHADOW:
        return cards[SHADOW].penalty
    if card.type != "chibi" or mellow or (card.id == WHITE and top == RAINBOW):
        return 0
    if card.id == BLACK and len(pile) >= BLACK_RUN:
        colours = set(pile[-BLACK_RUN:]) - {RAINBOW}
        if len(colours) <= 1 and all(cards[colour].type == "chibi" for colour in colours):
            return 0
    return card.penalty


def active_physics(pile: Sequence[str]) -> list[str]:
    """Return the Physics cards in force from one pile, oldest first."""
    if not pile or pile[-1] == SHADOW:
        return []
    if pile[-1] == NIGHTMIRROR:
        return [card for card in dict.fromkeys(pile) if card != SHADOW]
    return [pile[-1]]
