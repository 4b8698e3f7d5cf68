"""Works out what a row of three cards does against the row that faces it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from games.fightcard.cards import ATTACK_DAMAGE, STAR, Combo, Move

HAND_SIZE = 5
SLOTS = 3

CardResult = Literal["landed", "blocked", "dodged", "stacked", "wasted", "held", "idle"]
"""An attack is landed, blocked or dodged; a stackable stacked or wasted; a defence held or idle."""


@dataclass(frozen=True, slots=True)
class RowScore:
    """The damage that one row dealt in a turn."""

    hits: tuple[int, ...]
    """The damage that the attack in each slot landed, including its stack."""
    combo: Combo | None
    combo_slot: int
    """The slot in which the combo begins."""
    spoilt: bool
    """Whether a stacked attack failed, in which case the row deals nothing."""

    @property
    def blows(self) -> list[int]:
        """The damage that counts in each slot. A combo's bonus lands with its last card."""
        blows = [0] * SLOTS if self.spoilt else list(self.hits)
        if self.combo:
            blows[self.combo_slot + len(self.combo.marks) - 1] += self.combo.bonus
        return blows

    @property
    def damage(self) -> int:
        return sum(self.blows)


def stops(defence: Move, attack: Move) -> bool:
    if attack.kind != "attack":
        return False
    return defence.kind == "dodge" or (defence.kind == "block" and defence.level == attack.level)


def score(row: Sequence[Move], stopped: Sequence[bool], combos: Sequence[Combo]) -> RowScore:
    """Count up a row, given the slots in which its attack was stopped."""
    hits = []
    stack, spoilt = 0, False
    for move, failed in zip(row, stopped, strict=True):
        attacks = move.kind == "attack"
        hits.append(ATTACK_DAMAGE + stack if attacks and not failed else 0)
        spoilt |= attacks and failed and stack > 0
        stack = stack + move.bonus if move.kind == "stackable" else 0
    marks = [move.mark if hit and not spoilt else "" for move, hit in zip(row, hits, strict=True)]
    return RowScore(tuple(hits), *_best_combo(marks, combos), spoilt)


def stacks_onto_attack(row: Sequence[Move], slot: int) -> bool:
    """Return whether the stackable in this slot leads to an attack, perhaps through other stackables."""
    return next((move.kind for move in row[slot:] if move.kind != "stackable"), None) == "attack"


def card_results(row: Sequence[Move], facing: Sequence[Move]) -> list[CardResult]:
    """Return what became of each card in a row, such as "landed" or "blocked"."""
    found: list[CardResult] = []
    for slot, (move, other) in enumerate(zip(row, facing, strict=True)):
        if move.kind == "attack":
            found.append(
                "landed" if not stops(other, move) else "dodged" if other.kind == "dodge" else "blocked"
            )
        elif move.kind == "stackable":
            found.append("stacked" if stacks_onto_attack(row, slot) else "wasted")
        else:
            found.append("held" if stops(move, other) else "idle")
    return found


def _best_combo(marks: Sequence[str], combos: Sequence[Combo]) -> tuple[Combo | None, int]:
    best, best_slot = None, 0
    for slot in range(SLOTS - 1):
        if not (marks[slot] and marks[slot + 1]):
            continue
        for combo in combos:
            run = marks[slot : slot + len(combo.marks)]
            fits = len(run) == len(combo.marks) and all(
                mark in (STAR, wanted) for mark, wanted in zip(run, combo.marks, strict=True)
            )
            if fits and (best is None or combo.bonus > best.bonus):
                best, best_slot = combo, slot
    return best, best_slot
