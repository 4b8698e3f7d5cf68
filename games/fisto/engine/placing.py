"""Puts a card on a pile, with whatever that costs, and detaches cards from a pile."""

from games.fisto.cards import MELLOW, SHADOW, SNOOP, SPECTRAL, penalty
from games.fisto.engine.decisions import CheckedMove
from games.fisto.engine.piles import CHI, FACTORY
from games.fisto.engine.table import FistoTable


def lay(table: FistoTable, seat: int, card: str, key: str) -> None:
    """Move a card from a hand to a pile, and apply any penalty. The caller has added the play's event."""
    pile, played = table.piles[key], table.cards[card]
    top = pile.cards[-1] if pile.cards else None
    table.take(seat, card)
    if key == CHI:
        table.turn.on_main.append((seat, card))
    if top in SNOOP and card in SNOOP:
        table.to_dustbin(pile.cards.pop(), card)
        table.add_event("snoops_destroyed", cards=[top, card])
        return
    cost = penalty(played, pile.cards, table.cards, mellow=table.is_under(MELLOW, seat))
    if top == SPECTRAL:
        table.give(seat, pile.cards.pop())
        table.add_event("haunted", seat=seat)
    if played.type == "physics":
        pile.laid_on[len(pile.cards)] = table.turn.number
    pile.cards.append(card)
    table.draw(seat, cost, SHADOW if top == SHADOW else card)


def play_card(table: FistoTable, seat: int, card: str, key: str) -> None:
    table.add_event("played", seat=seat, card=card, pile=key)
    lay(table, seat, card, key)


def place(table: FistoTable, seat: int, move: CheckedMove) -> None:
    """Carry out one of the moves that `options.placements` offers."""
    if move.do == "play":
        play_card(table, seat, move.card, move.pile)
    else:
        _detach(table, seat, move)


def _detach(table: FistoTable, seat: int, move: CheckedMove) -> None:
    table.aside.append(table.take(seat, move.card))
    pile = table.piles[move.pile].cards
    face_up = pile[::-1][: len(move.to)]
    table.add_event("detached", seat=seat, card=move.card, pile=move.pile, to=list(move.to), face_up=face_up)
    for number, receiver in enumerate(move.to):
        card = table.top_of_factory() if move.pile == FACTORY else pile.pop()
        table.give(receiver, card)
        if number >= len(face_up):
            table.show_privately(receiver, [card])
