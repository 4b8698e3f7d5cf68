"""How each Super Fisto card looks, on the page and in print. Nothing here needs Django."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from games.fisto.cards import Card, Cards
from games.fisto.text.card_text import card_text, type_line

INK = "#17121f"
BACK = "back"
_TYPE_COLOURS = {
    "chibi": "#566278",
    "thrack": "#5f2fbd",
    "fisto": "#b8271a",
    "physics": "#0b6673",
    "chi": "#ad1568",
    "snoop": "#33406b",
}


@dataclass(frozen=True, slots=True)
class CardArt:
    """A card's drawing from `art.toml`, and the colour behind it."""

    ground: str
    svg: str
    band: str | None
    """A Chibi's own colour, which shows even when it is covered."""


@dataclass(frozen=True, slots=True)
class CardFace:
    """Everything that is printed on a card."""

    card: Card
    kind: str
    level: str
    text: str
    colour: str
    picture: CardArt

    @property
    def about(self) -> str:
        return f"{self.card.shown_name}: {self.text}"


def faces(cards: Cards) -> dict[str, CardFace]:
    return {id: _face(card) for id, card in cards.items()}


def _face(card: Card) -> CardFace:
    level = str(card.level or "").replace("-", "−")
    drawn = card_art(card.id)
    return CardFace(
        card, type_line(card), level, card_text(card), drawn.band or _TYPE_COLOURS[card.type], drawn
    )


@cache
def card_art(id: str) -> CardArt:
    """Return a card's art. A card that has since left the deck gets the design on the back."""
    art = _art()
    drawn = art["cards"].get(id, art["cards"][BACK])
    return CardArt(
        drawn["ground"],
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" aria-hidden="true">'
        f'<g stroke="{INK}" stroke-width="3" stroke-linejoin="round" stroke-linecap="round">'
        f"{drawn['svg'].format_map(art['parts'])}</g></svg>",
        drawn.get("band"),
    )


@cache
def _art() -> dict[str, Any]:
    return tomllib.loads((files("bouts.games.fisto") / "art.toml").read_text(encoding="utf-8"))
