"""The effects in force on one fighter, and when they run out."""

from collections.abc import Container, Hashable
from functools import lru_cache
from operator import itemgetter

from games.trading.cards.effects import Duration, Effect, EffectKind

# Looking a member up on its enum is slow, and these are needed many times in every exchange.
ACCURACY = EffectKind.ACCURACY
DAMAGE = EffectKind.DAMAGE
KNOCKDOWN = EffectKind.KNOCKDOWN
CUT = EffectKind.CUT
PIERCE = EffectKind.PIERCE
FINISH = EffectKind.FINISH
SCORE = EffectKind.SCORE
OPENING = EffectKind.OPENING
GUARD = EffectKind.GUARD
COVER = EffectKind.COVER
SPEED = EffectKind.SPEED
MAX_GAS = EffectKind.MAX_GAS
MAX_CONDITION = EffectKind.MAX_CONDITION
RECOVERY = EffectKind.RECOVERY
SWAPS = EffectKind.SWAPS
STAND_UP = EffectKind.STAND_UP
_NONE = dict.fromkeys(EffectKind, 0)
_ON_CARDS = (ACCURACY, DAMAGE, KNOCKDOWN, PIERCE, GUARD, SCORE, OPENING)
_general_on_cards = itemgetter(*_ON_CARDS)
_SUMMARIES_KEPT = 4000
_NEXT = Duration.NEXT
_OVER_AFTER_EXCHANGE = (Duration.EXCHANGE, Duration.NEXT)
_OVER_AFTER_ROUND = (*_OVER_AFTER_EXCHANGE, Duration.ROUND)

NarrowSummary = frozenset[tuple[EffectKind, str, int]]
"""The kind, `only` and total amount of each modifier that has an `only`."""


@lru_cache(_SUMMARIES_KEPT)
def _summary_of(*entries: tuple[EffectKind, str, int]) -> NarrowSummary:
    """Return the entries as a set. Equal sets that are one object are much quicker to look up."""
    return frozenset(entries)


class Modifiers:
    """The running totals of the effects on one fighter."""

    __slots__ = ("_narrow", "_narrow_summary", "_queued", "general", "lasting")

    def __init__(self) -> None:
        self.general = _NONE.copy()
        """The sum of each kind of modifier that has no `only`."""
        self._narrow: dict[EffectKind, dict[str, int]] = {}
        self._narrow_summary: NarrowSummary | None = None
        self._queued: list[tuple[Effect, str]] = []
        self.lasting: list[tuple[Effect, str]] = []
        """What was gained in play, each with the id of the card that it came from."""

    def copy(self) -> "Modifiers":
        twin = Modifiers.__new__(Modifiers)
        twin.general = self.general.copy()
        twin._narrow = {kind: amounts.copy() for kind, amounts in self._narrow.items()}
        twin._narrow_summary = self._narrow_summary
        twin._queued = self._queued.copy()
        twin.lasting = self.lasting.copy()
        return twin

    def total(self, kind: EffectKind, tags: Container[str | None]) -> int:
        """Return the sum of the modifiers of this kind that have no `only`, or one among the tags."""
        total = self.general[kind]
        if kind in self._narrow:
            for only, amount in self._narrow[kind].items():
                if only in tags:
                    total += amount
        return total

    def summary(self) -> tuple[Hashable, NarrowSummary]:
        """Return cache keys for the general modifiers and the narrow ones, as far as a prompt shows them."""
        if self._narrow_summary is None:
            self._narrow_summary = _summary_of(
                *[
                    (kind, only, amount)
                    for kind in _ON_CARDS
                    if kind in self._narrow
                    for only, amount in self._narrow[kind].items()
                ]
            )
        return _general_on_cards(self.general), self._narrow_summary

    def add_to_totals(self, effect: Effect, sign: int = 1) -> None:
        """Add an effect to the totals, or with a sign of -1 take it off.

        An effect that is added only this way, such as that of Gear or an Event, never runs out.
        """
        if effect.only is None:
            self.general[effect.kind] += sign * effect.amount
            return
        amounts = self._narrow.setdefault(effect.kind, {})
        if amount := amounts.pop(effect.only, 0) + sign * effect.amount:
            amounts[effect.only] = amount
        if effect.kind in _ON_CARDS:
            self._narrow_summary = None

    def add(self, effect: Effect, source: str) -> None:
        """Put in force an effect that was gained in play, now or from the next exchange, until it ends."""
        if effect.lasts is _NEXT:
            self._queued.append((effect, source))
        else:
            self.lasting.append((effect, source))
            self.add_to_totals(effect)

    def end_exchange(self) -> None:
        if self.lasting:
            self._expire(_OVER_AFTER_EXCHANGE)
        while self._queued:
            self.lasting.append(self._queued.pop(0))
            self.add_to_totals(self.lasting[-1][0])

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
