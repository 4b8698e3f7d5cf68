"""Runs a Fisto battle, from the chance to respond until one side gives up."""

from dataclasses import dataclass
from functools import partial

from games.fisto.engine.decisions import CheckedMove, Decision, Flow, ask
from games.fisto.engine.options import Option
from games.fisto.engine.placing import lay
from games.fisto.engine.table import FistoTable, Play


@dataclass(frozen=True, slots=True)
class BattleResult:
    """The result of a Fisto battle."""

    winner: int
    loser: int
    level: int
    """The level of the highest Fisto played."""


def fight(table: FistoTable, play: Play) -> Flow[BattleResult | None]:
    """Let opponents challenge a play, and return the battle's result, or None if nobody challenges."""
    challenger = yield from _challenge(table, play)
    if challenger is None:
        return None
    behind, ahead = play.seat, challenger
    while (yield from _answer(table, play, behind)):
        behind, ahead = ahead, behind
    highest = play.counters[-1][1]
    table.add_event("battle_won", winner=ahead, loser=behind, card=highest)
    return BattleResult(ahead, behind, table.cards[highest].level)


def _challenge(table: FistoTable, play: Play) -> Flow[int | None]:
    """Ask the opponents whether they counter a play, and return the seat of the challenger, if any.

    Everyone answers at once and in secret, and the answers are then read clockwise. An answer matters only if
    all before it passed, so this is the same game as asking in turn.
    """
    asked = [seat for seat in table.opponents(play.seat) if _is_asked(table, play, seat)]
    if not asked:
        return None
    moves = yield [Decision(seat, "respond", partial(_counters, table, play, seat)) for seat in asked]
    for seat in asked:
        if seat in table.playing and _counter(table, play, seat, moves[seat]):
            return seat
    return None


def _answer(table: FistoTable, play: Play, seat: int) -> Flow[bool]:
    """Ask the player who is losing a battle for a higher Fisto, and return whether they played one."""
    while seat in table.playing and _is_asked(table, play, seat):
        move = yield from ask(seat, "battle", partial(_counters, table, play, seat))
        if move is None or move.do != "draw":
            return move is not None and _counter(table, play, seat, move)
        table.draw_for_turn("choice")
    return False


def _is_asked(table: FistoTable, play: Play, seat: int) -> bool:
    """Return whether a seat is asked to counter.

    A player with no Fisto is asked too, so that the question reveals nothing, unless they chose `auto_pass`.
    """
    if not _beats(table, play, table.strongest_fisto):
        return False
    if table.players[seat].auto_pass:
        return any(option["do"] in ("counter", "flip") for option in _counters(table, play, seat))
    return bool(table.usable_cards(seat)) or (seat == play.seat and table.may_draw)


def _beats(table: FistoTable, play: Play, card: str) -> bool:
    if table.cards[card].type != "fisto":
        return False
    last = table.cards[play.counters[-1][1] if play.counters else play.card]
    return last.type != "fisto" or table.cards[card].level > last.level


def _counters(table: FistoTable, play: Play, seat: int) -> list[Option]:
    options: list[Option] = [{"do": "pass"}]
    spare = table.usable_cards(seat)
    if not table.is_blind(seat):
        if fistoes := table.in_order({card for card in spare if _beats(table, play, card)}):
            options.append({"do": "counter", "card": fistoes})
    elif spare:
        options.append({"do": "flip", "position": list(range(len(spare)))})
    if seat == play.seat and table.may_draw:
        options.append({"do": "draw"})
    return options


def _counter(table: FistoTable, play: Play, seat: int, move: CheckedMove) -> bool:
    if move.do == "pass":
        return False
    card = table.pick_blind(seat, move.position) if move.do == "flip" else move.card
    if not _beats(table, play, card):
        table.add_event("counter_missed", seat=seat, card=card)
        return False
    table.add_event(
        "countered", seat=seat, card=card, against=play.counters[-1][1] if play.counters else play.card
    )
    play.counters.append((seat, card))
    if play.victim:
        table.aside.append(table.take(seat, card))
    else:
        lay(table, seat, card, play.pile)
    return True
