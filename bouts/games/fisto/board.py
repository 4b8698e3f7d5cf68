"""Arranges the engine's view of a Super Fisto game as the page lays it out: piles, hands and players."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from bouts.games.fisto.card_faces import BACK, CardFace, card_art, faces
from games.fisto.cards import STALKING, active_physics, read_cards
from games.fisto.engine.piles import (
    CHI,
    DUSTBIN,
    FACTORY,
    PHYSICS,
    kind_name,
    kind_of,
    owner_of,
    pile_name,
    private_key,
)
from games.fisto.text.card_text import TYPE_NAMES
from games.fisto.text.commentary import PLACES
from games.interface import Event, Json

_CARDS_SHOWING = 3
"""How many of a pile's top cards are shown, which is enough to judge the play of a Black Chibi."""
_BACKS_IN_A_FAN = 12


@dataclass(frozen=True)
class Pile:
    """A pile on the table. It is `fresh` if the latest move changed it."""

    key: str
    label: str
    name: str
    size: int
    cards: list[CardFace]
    """The cards that are face up, bottom first."""
    fresh: bool

    @property
    def showing(self) -> list[CardFace]:
        return self.cards[-(1 if self.key == DUSTBIN else _CARDS_SHOWING) :]

    @property
    def top(self) -> CardFace | None:
        return self.cards[-1] if self.cards else None

    @property
    def face_down(self) -> bool:
        return self.size > len(self.cards)


@dataclass(frozen=True)
class CardInHand:
    face: CardFace
    copies: int
    locked: bool


@dataclass(frozen=True)
class PlayerArea:
    """One player's place at the table. `hand` is None if the viewer may not see it."""

    number: int
    name: str
    size: int
    place: str
    has_won: bool
    active: bool
    blind: bool
    exposed: bool
    hand: list[CardInHand] | None
    piles: list[Pile]

    @property
    def fan(self) -> range:
        return range(min(self.size, _BACKS_IN_A_FAN))


class Board:
    """The whole table, as one viewer may see it."""

    def __init__(self, view: Json, events: Sequence[Event], names: Sequence[str]) -> None:
        self.view, self.names = view, names
        self.cards = read_cards(events[0].data["deck"])
        self.faces = faces(self.cards)
        self.back = card_art(BACK)
        scenes = [event.data for event in events if event.kind == "scene"]
        self._just_changed = scenes[-1]["piles"] if len(scenes) > 1 else {}

    @cached_property
    def chairs(self) -> list[PlayerArea]:
        return [self._player_area(number) for number in range(len(self.names))]

    @property
    def own(self) -> PlayerArea | None:
        seat: int | None = self.view["seat"]
        return None if seat is None else self.chairs[seat]

    @property
    def own_shown(self) -> list[CardFace]:
        """The cards that a blind viewer has turned over, and has yet to play."""
        view, play = self.view, self.view["play"]
        shown = view["flipped"] or ([play["second"]] if play and play["second"] else [])
        return [self.faces[card] for card in shown] if view["active"] == view["seat"] else []

    @property
    def own_backs(self) -> range:
        """The positions of the cards that a blind viewer has not turned over."""
        view = self.view
        placing = view["question"] == "place" and view["deciding"] == view["seat"]
        return range(view["sizes"][view["seat"]] - (1 if placing else len(self.own_shown)))

    @property
    def others(self) -> list[PlayerArea]:
        """The other players, in the order in which they play after the viewer."""
        seat = self.view["seat"]
        return self.chairs if seat is None else self.chairs[seat + 1 :] + self.chairs[:seat]

    @cached_property
    def centre(self) -> list[Pile]:
        return [self._pile(key) for key in (CHI, FACTORY, PHYSICS, DUSTBIN)]

    @property
    def heaps(self) -> list[Pile]:
        """Every pile: those in the centre, and then each player's own."""
        return self.centre + [pile for chair in self.chairs for pile in chair.piles]

    @property
    def in_force(self) -> list[tuple[str, CardFace]]:
        """Each active Physics card, with the name of whoever it applies to."""
        return [
            (_("everyone") if (owner := owner_of(pile.key)) is None else self.names[owner], self.faces[card])
            for pile in self.heaps
            if kind_of(pile.key) == PHYSICS
            for card in active_physics(self.view["piles"][pile.key])
        ]

    def _pile(self, key: str) -> Pile:
        cards = [self.faces[card] for card in self.view["piles"][key]]
        size = self.view["factory"] if key == FACTORY else len(cards)
        label = TYPE_NAMES[PHYSICS] if kind_of(key) == PHYSICS else kind_name(key)
        return Pile(key, label, pile_name(key, self.names), size, cards, key in self._just_changed)

    def _player_area(self, number: int) -> PlayerArea:
        view = self.view
        cards, place = view["hands"][number], view["places"][number]
        locked = view["locked"] == number
        hand = [
            CardInHand(self.faces[card], copies, locked and card == STALKING)
            for card, copies in Counter(cards or ()).items()
        ]
        own_piles = [private_key(kind, number) for kind in (CHI, PHYSICS)]
        return PlayerArea(
            number=number,
            name=self.names[number],
            size=view["sizes"][number],
            place=PLACES[place] if place else "",
            has_won=place == 1,
            active=view["active"] == number,
            blind=number in view["blind"],
            exposed=number in view["exposed"],
            hand=None if cards is None else hand,
            piles=[self._pile(key) for key in own_piles if key in view["piles"]],
        )
