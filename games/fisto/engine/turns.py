"""Runs the players' turns, each of which has one play and one draw, in either order."""

from functools import partial

from games.fisto.cards import CHI_1, DRAIN, LANDO, RAINBOW, SNOOP
from games.fisto.engine.decisions import CheckedMove, Decision, Flow, ask_unless_forced, first_action
from games.fisto.engine.options import Option, plays
from games.fisto.engine.piles import CHI
from games.fisto.engine.resolution import make_play
from games.fisto.engine.table import FistoTable, Turn
from games.interface import Json

# If any card can be played along with one of this type, one of these can.
_PARTNERS = {"thrack": (CHI_1, RAINBOW, DRAIN), "chi": (LANDO,)}


class TurnAbandoned(Exception):
    """Thrown into the rules when the active player leaves the table."""


def play_game(table: FistoTable) -> Flow[None]:
    """Play turns until the game ends, which it does only by raising GameOver."""
    while True:
        turn = table.turn
        player = table.players[turn.seat]
        player.turns += 1
        try:  # noqa: SIM105  `suppress` would cost three calls a turn.
            yield from _take_turn(table, turn)
        except TurnAbandoned:
            pass
        table.clear_play()
        table.place_players_with_no_cards()
        if player.turns >= player.locked_until:
            player.locked_until = 0
        # Announced whether or not a lock ended, since nobody else knows that there was one.
        table.changed_hands.add(turn.seat)
        if turn.number == table.turn_limit:
            table.stop_at_the_limit()
        table.turn = Turn(turn.number + 1, table.next_seat(turn.seat))


def default_turn(table: FistoTable, options: list[Option]) -> Json:
    """Return the action for a turn that times out.

    It ends the turn, unless a play is compulsory or ending would mean drawing from an empty Factory.
    """
    turn = table.turn
    if options[-1]["do"] == "end" and (turn.played or turn.drawn or table.may_draw or len(options) == 1):
        return {"do": "end"}
    return first_action(options[0]) | {"end": True}


def _take_turn(table: FistoTable, turn: Turn) -> Flow[None]:
    seat, list_options = turn.seat, partial(_turn_options, table)
    # A player who has drawn and cannot play is still asked: ending for them would tell the table so.
    while seat in table.playing and (not turn.played or table.may_draw):
        move = (yield [Decision(seat, "turn", list_options)])[seat]
        if move.do == "draw":
            table.draw_for_turn("choice")
        elif move.do == "end":
            if not (turn.played or turn.drawn):
                yield from _draw_for_no_play(table, turn)
            return
        elif move.do == "flip":
            if (yield from _play_blind(table, turn, move)):
                return
        else:
            yield from make_play(table, move)
            if move.end:
                return


def _turn_options(table: FistoTable) -> list[Option]:
    turn = table.turn
    options: list[Option] = []
    if not turn.played:
        hand = table.players[turn.seat].hand
        options = [_flip(len(hand))] if table.is_blind(turn.seat) else plays(table, turn.seat, hand)
    must_open = bool(options) and not table.piles[CHI].cards
    if table.may_draw:
        options.append({"do": "draw"})
    if not must_open:
        options.append({"do": "end"})
    return options


def _draw_for_no_play(table: FistoTable, turn: Turn) -> Flow[None]:
    table.draw_for_turn("no_play")
    if not table.piles[CHI].cards and (openers := plays(table, turn.seat, table.players[turn.seat].hand)):
        yield from make_play(table, CheckedMove(**first_action(openers[0])))


def _flip(cards: int) -> Option:
    return {"do": "flip", "position": list(range(cards))}


def _play_blind(table: FistoTable, turn: Turn, move: CheckedMove | None) -> Flow[bool]:
    """Turn over a card, and perhaps what must go with it. Return whether that ends the turn."""
    end = False
    while move and move.do == "flip":
        end |= move.end
        turn.flipped.append(table.pick_blind(turn.seat, move.position))
        table.add_event("flipped", seat=turn.seat, card=turn.flipped[-1])
        move = yield from ask_unless_forced(turn.seat, "flipped", partial(_flipped_options, table))
    assert move
    if move.do != "end":
        yield from make_play(table, move)
        return end or move.end
    table.add_event("missed", seat=turn.seat, cards=turn.flipped.copy())
    if not turn.drawn:
        table.draw_for_turn("no_play")
    return True


def _flipped_options(table: FistoTable) -> list[Option]:
    """Return the options that follow from the cards turned over, never from the rest of the hand."""
    seat, flipped = table.turn.seat, table.turn.flipped
    options = _plays_of_all(table, seat, flipped)
    if (hidden := len(table.usable_cards(seat))) and _could_use_another(table, seat, flipped):
        options.append(_flip(hidden))
    return options or [{"do": "end"}]


def _plays_of_all(table: FistoTable, seat: int, cards: list[str]) -> list[Option]:
    """Return the plays that use every one of these cards."""
    options = plays(table, seat, cards)
    if len(cards) == 1:
        return options
    if len(cards) == len(SNOOP):
        return [option for option in options if option["do"] == "three_snoop"]
    whole = []
    for option in options:
        seconds = [card for card in option.get("second", ()) if card]
        if any(option.get("chi", ())):
            whole.append(option)
        elif seconds:
            whole.append(option | {"second": seconds})
    return whole


def _could_use_another(table: FistoTable, seat: int, flipped: list[str]) -> bool:
    if SNOOP.issuperset(flipped):
        return len(flipped) < len(SNOOP) and bool(table.piles[CHI].cards)
    partners = _PARTNERS.get(table.cards[flipped[0]].type, ()) if len(flipped) == 1 else ()
    return any(_plays_of_all(table, seat, [*flipped, card]) for card in partners)
