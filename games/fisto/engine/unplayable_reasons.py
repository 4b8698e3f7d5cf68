"""Explains why a card that appears in none of a player's options cannot be used."""

from games.fisto import cards
from games.fisto.engine.decisions import Decision
from games.fisto.engine.options import chi_piles
from games.fisto.engine.piles import CHI
from games.fisto.engine.table import FistoTable

_MISSING_PARTNER = {
    cards.CHI_POOL: "Chi-Pool needs a Chibi to go with it.",
    cards.THUMB_NA: "Thumb-Na needs a Chibi to show with it.",
    cards.SLIP_NA: "Slip-Na needs a Physics card, or a private Physics pile to steal or destroy.",
    cards.FOB_OFF: "Fob-Off needs another card to give away.",
}


def why_not(table: FistoTable, decision: Decision, card: str) -> str | None:
    seat = decision.seat
    if table.is_blind(seat):
        # The words are the same whatever the hand holds, since its owner may not see it.
        return None if decision.question in ("flipped", "place") else "Under Blackout you cannot name a card."
    if card not in table.players[seat].hand:
        return "You do not hold that card."
    if decision.question == "turn":
        return _on_a_turn(table, seat, card)
    if decision.question not in ("respond", "battle"):
        return None
    if table.cards[card].type != "fisto":
        return "Only a Fisto can counter."
    if card not in table.usable_cards(seat):
        return "That Fisto is shown as your second card."
    return "A counter must be of a higher level than the last Fisto."


def _on_a_turn(table: FistoTable, seat: int, card: str) -> str:
    main, kind = table.piles[CHI].cards, table.cards[card].type
    if table.turn.played:
        return "You have made this turn’s play."
    if not main:
        return "The Chi-Pile must be started with a Chibi."
    if kind == "chibi":
        return f"A {table.cards[card].name} cannot go on a {table.cards[main[-1]].name}."
    if kind == "snoop":
        return "You drew Stalking Snoop, so it must wait a full round."
    tops = [top for key in chi_piles(table, seat) for top in table.piles[key].cards[-1:]]
    has_chibi = any(table.cards[top].type == "chibi" for top in tops)
    has_chi = any(table.cards[held].type == "chi" for held in table.players[seat].hand)
    if has_chibi or has_chi:
        return _MISSING_PARTNER.get(card, "It has no target.")
    return "A Thrack needs fuel: a Chibi on top of the pile, or a Chi from your hand."
