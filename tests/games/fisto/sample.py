"""What the conformance suite needs to know about Super Fisto."""

from games.fisto.engine.setup import SEATS, build_setup


def setups():
    return [build_setup(seats) for seats in SEATS]


def cards(bout):
    table = bout.table
    hands = [card for player in table.players for card in player.hand]
    return hands + table.stock + table.aside + [card for pile in table.piles.values() for card in pile.cards]


def scramble(bout, seat, dice):
    """Exchange the seat's unseen cards for others from the face-down Factory."""
    table = bout.table
    hidden = [] if table.is_under("x-ray", seat) else table.usable_cards(seat)
    if bout.view(None)["question"] == "place":
        hidden = []
    hand = table.players[seat].hand
    for card in hidden:
        hand.remove(card)
    pool = hidden + table.stock
    dice.shuffle(pool)
    hand += pool[: len(hidden)]
    table.stock = pool[len(hidden) :]


def quiet_actions(bout):
    view = bout.view(None)
    if view["question"] == "respond":
        return [(seat, {"do": "pass"}) for seat in bout.waiting()[1:]]
    if view["question"] == "turn" and view["played"]:
        return [(view["active"], {"do": "end"})]
    return []
