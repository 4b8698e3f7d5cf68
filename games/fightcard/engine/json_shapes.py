"""The JSON shapes of views, choices and actions in Fight Card! The API schema is drawn from these."""

from typing import Literal, NotRequired, TypedDict

MoveKind = Literal["attack", "block", "dodge", "stackable"]
Level = Literal["high", "low"]


class FightCardMove(TypedDict):
    id: str
    name: str
    kind: MoveKind
    level: Level | None
    mark: str
    """The combo number of an attack, "*" for a star, or empty."""
    bonus: int
    """What a stackable adds."""
    picture: str
    count: int
    """The number of copies in the deck."""


class FightCardCombo(TypedDict):
    name: str
    marks: list[str]
    bonus: int


class FightCardArt(TypedDict):
    id: str
    name: str
    moves: list[FightCardMove]
    combos: list[FightCardCombo]


class FightCardSide(TypedDict):
    art: FightCardArt
    health: int
    pile: int
    """Cards left to draw."""
    discards: list[str]
    ready: bool
    """Whether three cards lie face down."""


class FightCardView(TypedDict):
    rules_version: NotRequired[int]
    """Absent from a view that release 1 stored, which is of version 1."""
    seat: int | None
    turn: int
    turn_limit: int
    full_health: int
    sides: list[FightCardSide]
    hand: list[str]
    """The viewer's cards, without any laid face down."""
    row: list[str]
    """The viewer's face-down cards, first slot first."""


class FightCardTaunt(TypedDict):
    id: str
    text: str


class FightCardChoices(TypedDict):
    cards: list[str]
    """The hand. Choose three."""
    taunts: list[FightCardTaunt]


class FightCardAction(TypedDict):
    cards: list[str]
    """Three cards from the hand, first slot first."""
    taunt: NotRequired[str | None]
    """The id of a taunt, which is heard just before the cards are turned over."""
