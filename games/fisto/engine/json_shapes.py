"""The JSON shapes of views, choices and actions in Super Fisto. The API schema is drawn from these."""

from typing import Literal, NotRequired, TypedDict

from games.fisto.engine.decisions import Question

Verb = Literal[
    "play",
    "cast",
    "burn",
    "attack",
    "detach",
    "three_snoop",
    "draw",
    "end",
    "flip",
    "counter",
    "pass",
    "smash",
    "reverse",
    "transfer",
    "discard",
]
Mode = Literal["create", "steal", "destroy"]


class FistoAction(TypedDict):
    """An action: one value for each field of one option. A null may be left out."""

    do: Verb
    card: NotRequired[str | None]
    pile: NotRequired[str | None]
    chi: NotRequired[str | None]
    mode: NotRequired[Mode | None]
    target: NotRequired[int | None]
    second: NotRequired[str | None]
    position: NotRequired[int | None]
    to: NotRequired[list[int]]
    """A seat for each card detached, from the top down."""
    end: NotRequired[bool]
    """End the turn once this play has resolved, without the optional draw."""
    auto_pass: NotRequired[bool]
    """From now on, do not ask me to respond when I hold no Fisto that could."""


class OptionJson(TypedDict):
    """Something that may be done, and the values allowed for each of its fields, in any combination."""

    do: Verb
    card: NotRequired[list[str]]
    pile: NotRequired[list[str]]
    chi: NotRequired[list[str | None]]
    mode: NotRequired[list[Mode]]
    target: NotRequired[list[int]]
    second: NotRequired[list[str | None]]
    position: NotRequired[list[int]]
    to: NotRequired[list[int]]
    most: NotRequired[int]


class FistoChoices(TypedDict):
    options: list[OptionJson]


class CounterJson(TypedDict):
    seat: int
    card: str


class PlayJson(TypedDict):
    """A Thrack, or an attack on the Physics card `victim`, that has yet to resolve."""

    seat: int
    card: str
    pile: str
    chi: str | None
    mode: Mode | None
    target: int | None
    second: str | None
    victim: str | None
    counters: list[CounterJson]


class FistoView(TypedDict):
    """What one viewer may see. Cards are ids, which the first event defines. Piles are bottom first."""

    seat: int | None
    turn: int
    active: int | None
    played: bool
    drawn: bool
    flipped: list[str]
    question: Question | None
    deciding: int | None
    play: PlayJson | None
    factory: int
    piles: dict[str, list[str]]
    sizes: list[int]
    hands: list[list[str] | None]
    locked: int | None
    """Who holds a Stalking Snoop that cannot be played yet, if you can see their hand."""
    places: list[int | None]
    blind: list[int]
    exposed: list[int]
    auto_pass: bool
    unplayable: dict[str, str]
    """Why each of your cards that is in no option cannot be used."""
