"""Bots with one fixed strategy, against which `balance` measures the expert. Nobody meets them online."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.dice import Dice
from games.fightcard.bots.expert import best_of
from games.fightcard.bots.playbook import Playbook, ScoredRow, playbook, strongest
from games.fightcard.engine.json_shapes import MoveKind
from games.interface import Event, Json, Prompt


def always_attack(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
    """Play as many attacks as the hand allows, in the order that makes the best combo or stack."""
    book = playbook(view["sides"][view["seat"]]["art"])
    return {"cards": list(dice.pick(strongest(_rows_with(book, view["hand"], "attack", most=True))).cards)}


@dataclass(frozen=True)
class ExpertAvoiding:
    """A bot that plays like the expert, but plays one kind of card only when its hand forces it to."""

    kind: MoveKind

    def __call__(self, view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
        book = playbook(view["sides"][view["seat"]]["art"])
        rows = _rows_with(book, view["hand"], self.kind, most=False)
        return {"cards": list(best_of(rows, book, view, events, dice).cards)}


def _rows_with(book: Playbook, hand: Sequence[str], kind: MoveKind, *, most: bool) -> list[ScoredRow]:
    """Return the ways to play a hand that have the most, or the fewest, cards of this kind."""
    counts = {row: sum(book.art.by_id[card].kind == kind for card in row.cards) for row in book.rows(hand)}
    wanted = max(counts.values()) if most else min(counts.values())
    return [row for row, count in counts.items() if count == wanted]
