"""The JSON shapes of the trading game's views, choices and actions. The API schema is drawn from these."""

from typing import Literal, NotRequired, TypedDict

from games.trading.cards.effects import Duration, EffectJson, EffectKind
from games.trading.cards.signatures import Moment
from games.trading.enums import (
    CrewRole,
    Discipline,
    EventKind,
    Place,
    Position,
    RuleSet,
    TechniqueKind,
    Tier,
    Weapon,
    Zone,
)


class StatsJson(TypedDict):
    power: int
    speed: int
    technique: int
    defence: int
    stamina: int
    heart: int


class CardJson(TypedDict):
    id: str
    name: str
    """Empty for a real person, whose name is joined by id when the card is shown."""
    tier: Tier
    purse: int


class SignatureJson(TypedDict):
    id: str
    name: str
    moment: Moment
    effects: list[EffectJson]


class FighterJson(CardJson):
    type: Literal["fighter"]
    disciplines: list[Discipline]
    stats: StatsJson
    house: bool
    signature: NotRequired[SignatureJson | None]


class CornerJson(CardJson):
    type: Literal["corner"]
    role: CrewRole
    effects: list[EffectJson]
    house: bool
    gas: NotRequired[int]
    """The Gas that using it takes from the next round. Rules version 1 has none."""


class TechniqueJson(CardJson):
    type: Literal["technique"]
    disciplines: list[Discipline]
    gas: int
    kind: TechniqueKind
    weapon: Weapon
    zone: Zone | None
    covers: list[Zone]
    damage: int
    accuracy: int
    guard: int
    positions: list[Place]
    effects: list[EffectJson]
    opens: NotRequired[bool]
    """Whether it leaves the fighter open at its zone. Rules version 1 has no openings."""


class TrainingJson(CardJson):
    type: Literal["training"]
    gas: int
    effects: list[EffectJson]


class GearJson(CardJson):
    type: Literal["gear"]
    effects: list[EffectJson]
    gloves: bool


class EventJson(CardJson):
    type: Literal["event"]
    kind: EventKind
    effects: list[EffectJson]
    rules: RuleSet | None


class ExchangeAction(TypedDict, total=False):
    """A choice for an exchange, with cards named by id. A field that is left out means none."""

    attack: str | None
    defence: str | None
    training: list[str]
    discard: str | list[str] | None
    """One unwanted card. A list may add any number of cards that the rule set bans."""


class CornerAction(TypedDict, total=False):
    corners: list[str]
    swap: list[str]


class Odds(TypedDict):
    """The chance of each grade of hit, as percentages that add up to 100."""

    clean: int
    partial: int
    miss: int


class Option(TypedDict):
    card: str
    name: str
    basic: bool
    gas: int
    """The whole cost, with the surcharge if `off_discipline`."""
    off_discipline: bool
    playable: bool
    reason: str | None
    """Why it cannot be played now."""
    effects: list[EffectJson]


class AttackOption(Option):
    """An attack on offer. Its figures leave out whatever is revealed with it, such as Training."""

    kind: TechniqueKind
    weapon: Weapon
    zone: Zone
    bonus: int
    """What is added to the roll when no guard matches."""
    odds: Odds
    guard: int
    """What the opponent's basic guard takes off the roll if it matches."""
    odds_guarded: Odds
    damage: int
    partial_damage: int
    knocks_down: bool
    """Whether a clean hit would be a knockdown."""
    submits: bool
    """Whether a clean hit would make the opponent tap."""
    into_opening: bool
    """Whether the opponent is open at its zone. The damage already allows for that."""
    opens: Zone | None
    """The zone at which it would leave the fighter open in the next exchange, if the round has one."""
    style: int
    """The points with each judge that Gear, Events and other effects add if it lands."""


class DefenceOption(Option):
    kind: TechniqueKind
    covers: list[Zone]
    guard: int
    damage: int
    """The damage of a counter's reply, or 0 for a plain defence."""
    style: int
    """The points with each judge that Gear, Events and other effects add if a counter fires."""


class ExchangeChoices(TypedDict):
    gas: int
    attack: list[AttackOption]
    defence: list[DefenceOption]
    training: list[Option]
    """One entry for each copy in the hand, since several may be played."""
    discard: list[str]
    banned: list[str]
    """Cards in the hand that may be discarded freely, one entry for each copy."""


class CornerChoices(TypedDict):
    recovery: int
    corners: list[str]
    corner_gas: dict[str, int]
    """The Gas that each of those, if used, takes from the next round."""
    swap: list[str]
    most_swaps: int
    banned: list[str]
    """Cards in the hand that may be swapped on top of `most_swaps`."""


class LastingEffect(TypedDict):
    source: str
    text: str
    kind: EffectKind
    amount: int
    only: str | None
    lasts: Duration


class SeatView(TypedDict):
    fighter: FighterJson
    corners: list[CornerJson]
    gear: list[GearJson]
    condition: int
    max_condition: int
    gas: int
    max_gas: int
    speed: int
    """The fighter's Speed as it stands, after leg shots and effects."""
    cuts: int
    knockdowns: int
    """The knockdowns that the fighter has taken in this round."""
    open: Zone | None
    """The zone at which the fighter is open in this exchange."""
    place: Place
    effects: list[LastingEffect]
    hand_size: int
    ready: bool


class TradingView(TypedDict):
    version: int
    """The rules version."""
    rules: RuleSet
    title: bool
    events: list[EventJson]
    round: int
    rounds: int
    exchange: int
    exchanges: int
    phase: Literal["exchange", "corner", "over"]
    position: Position
    top: int | None
    cut_limit: int
    knockdown_limit: int
    opening_percent: int
    """How much more damage a hit does to an opening. It is 0 in version 1, which has no openings."""
    seats: list[SeatView]
    basics: list[TechniqueJson]
    seat: int | None
    """The viewer. A spectator has no seat, hand or choice."""
    hand: list[TechniqueJson | TrainingJson] | None
    choice: ExchangeAction | CornerAction | None
