"""The JSON of a review, which is stored and sent as it is. It holds only ids and numbers."""

from typing import TypedDict


class Chance(TypedDict):
    """The chance of winning after one exchange, and the points that luck had just added to it."""

    round: int
    exchange: int
    chance: float
    luck: float


class Outlook(TypedDict):
    """The percent chance that the opponent would attack a zone, and that they would guard it."""

    zone: str
    attack: int
    guard: int


class CostlyChoice(TypedDict):
    """The cards of a choice and of a better one, by id. In the corner after a round, `exchange` is null."""

    round: int
    exchange: int | None
    timed_out: bool
    hand: list[str]
    played: list[str]
    better: list[str]
    cost: float
    margin: float
    outlook: list[Outlook]


class Findings(TypedDict):
    """One seat's review. Chances are in percent, and luck, costs and their 95% margins are in points."""

    start: float
    chances: list[Chance]
    luck: float
    luck_margin: float
    choices: list[CostlyChoice]
