"""The effects in force on one fighter, and when they run out."""

from dataclasses import dataclass, fields
from functools import lru_cache
from operator import attrgetter

from games.trading.cards.effects import Duration, Effect, EffectKind

_NARROW_SETS_KEPT = 4000
_EXCHANGE, _NEXT = Duration.EXCHANGE, Duration.NEXT
_OVER_AFTER_EXCHANGE = (Duration.EXCHANGE, Duration.NEXT)
_OVER_AFTER_ROUND = (*_OVER_AFTER_EXCHANGE, Duration.ROUND)

Tags = frozenset[str]
"""A card's kind, weapon and zone. An effect with an `only` applies to a card that has that tag."""
_Entries = frozenset[tuple[EffectKind, str, int]]
"""The kind, `only` and total amount of some modifiers."""


@dataclass(slots=True)
class Totals:
    """The sums of some modifiers, with a field for each `EffectKind` that lasts."""

    accuracy: int = 0
    damage: int = 0
    knockdown: int = 0
    cut: int = 0
    pierce: int = 0
    finish: int = 0
    score: int = 0
    opening: int = 0
    guard: int = 0
    cover: int = 0
    speed: int = 0
    max_gas: int = 0
    max_condition: int = 0
    recovery: int = 0
    swaps: int = 0
    stand_up: int = 0


_FIELDS = {EffectKind(field.name): field.name for field in fields(Totals)}
_amounts_in = attrgetter(*_FIELDS.values())
_shared_totals = lru_cache(_NARROW_SETS_KEPT)(Totals)


class NarrowTotals(dict[Tags, Totals]):
    """The sums of the modifiers that apply only to certain cards, looked up by a card's tags.

    The same few sets come round in bout after bout, so they are shared, and nothing may change their totals.
    """

    def __init__(self, entries: _Entries) -> None:
        self.entries = entries

    def __missing__(self, tags: Tags) -> Totals:
        amounts: dict[str, int] = {}
        for kind, only, amount in self.entries:
            if only in tags and (field := _FIELDS.get(kind)):
                amounts[field] = amounts.get(field, 0) + amount
        return self.setdefault(tags, _shared_totals(**amounts))


_shared_narrow = lru_cache(_NARROW_SETS_KEPT)(NarrowTotals)
_NO_NARROW = _shared_narrow(frozenset())


@lru_cache(4 * _NARROW_SETS_KEPT)
def _narrow_plus(entries: _Entries, kind: EffectKind, only: str, amount: int) -> NarrowTotals:
    amounts = {entry[:2]: entry[2] for entry in entries}
    amounts[kind, only] = amounts.get((kind, only), 0) + amount
    return _shared_narrow(frozenset((*key, total) for key, total in amounts.items() if total))


class Modifiers:
    """The running totals of the effects on one fighter."""

    __slots__ = ("_has_brief", "_queued", "general", "lasting", "narrow")

    def __init__(self) -> None:
        self.general = Totals()
        """The modifiers that have no `only`."""
        self.narrow = _NO_NARROW
        self._has_brief = False
        """Whether any of `lasting` may end with this exchange."""
        self._queued: list[tuple[Effect, str]] = []
        self.lasting: list[tuple[Effect, str]] = []
        """What was gained in play, each with the id of the card that it came from."""

    def copy(self) -> "Modifiers":
        twin = Modifiers.__new__(Modifiers)
        twin.general, twin.narrow = Totals(*_amounts_in(self.general)), self.narrow
        twin._has_brief, twin._queued = self._has_brief, self._queued.copy()
        twin.lasting = self.lasting.copy()
        return twin

    def add_to_totals(self, effect: Effect, sign: int = 1) -> None:
        """Add an effect to the totals, or with a sign of -1 take it off.

        An effect that is added only this way, such as that of Gear or an Event, never runs out.
        """
        if effect.only is not None:
            self.narrow = _narrow_plus(self.narrow.entries, effect.kind, effect.only, sign * effect.amount)
        elif field := _FIELDS.get(effect.kind):
            setattr(self.general, field, getattr(self.general, field) + sign * effect.amount)

    def add(self, effect: Effect, source: str) -> None:
        """Put in force an effect that was gained in play, now or from the next exchange, until it ends."""
        if effect.lasts is _NEXT:
            self._queued.append((effect, source))
        else:
            self.lasting.append((effect, source))
            self.add_to_totals(effect)
            if effect.lasts is _EXCHANGE:
                self._has_brief = True

    def end_exchange(self) -> None:
        if self._has_brief:
            self._expire(_OVER_AFTER_EXCHANGE)
            self._has_brief = False
        while self._queued:
            self.lasting.append(self._queued.pop(0))
            self.add_to_totals(self.lasting[-1][0])
            self._has_brief = True

    def end_round(self) -> None:
        if self.lasting:
            self._expire(_OVER_AFTER_ROUND)

    def _expire(self, durations: tuple[Duration, ...]) -> None:
        kept = []
        for entry in self.lasting:
            if entry[0].lasts in durations:
                self.add_to_totals(entry[0], -1)
            else:
                kept.append(entry)
        self.lasting = kept
