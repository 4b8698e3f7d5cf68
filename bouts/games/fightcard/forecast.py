"""What each way of playing a hand would do, so that the page needs no rules of its own."""

from collections.abc import Sequence
from itertools import permutations

from games.fightcard.cards import Art, Move
from games.fightcard.engine.scoring import SLOTS, score, stacks_onto_attack


def forecasts(hand: Sequence[Move], art: Art) -> dict[str, str]:
    """By the ids of a row's cards, with spaces between."""
    return {" ".join(move.id for move in row): _forecast(row, art) for row in permutations(hand, SLOTS)}


def _forecast(row: Sequence[Move], art: Art) -> str:
    best = score(row, [False] * SLOTS, art.combos)
    combo = f", with {best.combo.name}" if best.combo else ""
    sentences = [f"Deals up to {best.damage}{combo}." if best.damage else "No attack this turn."]
    stackables = [
        (move, stacks_onto_attack(row, n)) for n, move in enumerate(row) if move.kind == "stackable"
    ]
    if any(stacks for _, stacks in stackables):
        sentences.append("None if the stack is stopped.")
    if wasted := dict.fromkeys(move.name for move, stacks in stackables if not stacks):
        sentences.append(f"Wastes {' and '.join(wasted)}.")
    return " ".join(sentences)
