"""How the rules put a question to a seat, and what comes back.

The rules are generators. They yield the decisions that are owed and are resumed with the moves made,
so that a play reads from top to bottom in the order in which it resolves.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar

from games.fisto.engine.options import Option

T = TypeVar("T")
Question = Literal["turn", "flipped", "respond", "battle", "outcome", "place", "discard"]
HURRIED = ("respond", "battle")


@dataclass(slots=True)
class CheckedMove:
    """An action that has been checked against its options."""

    do: str
    card: str = ""
    pile: str = ""
    chi: str | None = None
    mode: str | None = None
    target: int | None = None
    second: str | None = None
    to: Sequence[int] = ()
    position: int = 0
    end: bool = False
    auto_pass: bool | None = None


@dataclass(slots=True)
class Decision:
    """A question that one seat must answer, and its options."""

    seat: int
    question: Question
    list_options: Callable[[], list[Option]]
    """Lists the options. It is called again if somebody leaves the table before the answer comes."""
    options: list[Option] | None = None

    def offered(self) -> list[Option]:
        if self.options is None:
            self.options = self.list_options()
        return self.options


Flow: TypeAlias = Generator[list[Decision], dict[int, CheckedMove], T]
"""A part of the rules, which yields decisions, is sent the moves by seat, and returns a T."""


def ask(seat: int, question: Question, list_options: Callable[[], list[Option]]) -> Flow[CheckedMove | None]:
    """Ask one seat a question, and return its move, or None if the player leaves the table instead."""
    moves = yield [Decision(seat, question, list_options)]
    return moves.get(seat)


def ask_unless_forced(
    seat: int, question: Question, list_options: Callable[[], list[Option]]
) -> Flow[CheckedMove | None]:
    """Ask one seat a question, or make the move for it if there is only one.

    Use this only for options that follow from public facts. Skipping any other question would tell the table
    something about a hand.
    """
    decision = Decision(seat, question, list_options)
    only, *others = decision.offered()
    if others or any(len(values) > 1 for values in only.values() if isinstance(values, list)):
        return (yield [decision]).get(seat)
    return CheckedMove(**first_action(only))


def first_action(option: Option) -> dict[str, Any]:
    """Return the action that takes the first value of each of an option's fields."""
    action = {"do": option["do"]}
    for name, values in option.items():
        if isinstance(values, list) and values[0] is not None:
            action[name] = values[:1] if name == "to" else values[0]
    return action
