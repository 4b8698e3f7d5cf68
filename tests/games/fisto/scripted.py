"""A Super Fisto table laid out by hand, to try one rule at a time."""

from games.fisto.engine.piles import Pile
from games.fisto.engine.setup import build_setup
from games.fisto.engine.state import FistoState
from games.fisto.engine.table import FistoTable
from games.fisto.game import FistoGame
from games.interface import IllegalAction

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


class Scripted:
    """A game in which seat 0 moves first. Hands and piles are ids between spaces, each pile bottom first."""

    def __init__(self, *hands, chi="blue", factory="green " * 30, turn_limit=1000, seed="scripted", **piles):
        setup = build_setup(len(hands), first=0) | {"turn_limit": turn_limit}
        self.table = table = FistoTable(setup, seed)
        table.add_event("dealt", first=0, hand_size=8, deck=setup["cards"])
        for player, hand in zip(table.players, hands, strict=True):
            player.hand = hand.split()
        table.stock = factory.split()
        for key, cards in {"chi": chi, **piles}.items():
            table.piles[key.replace("_", "-")] = Pile(cards.split())
        self.bout = FistoState(table)
        self.events = self.bout.begin()

    def act(self, seat, do, card=None, pile=None, **fields):
        self.events += self.bout.apply(seat, {"do": do, "card": card, "pile": pile, **fields})
        return self

    def play(self, seat, card, pile="chi", end=True):
        return self.act(seat, "play", card, pile, end=end)

    def cast(self, seat, card, pile="chi", end=True, **aim):
        return self.act(seat, "cast", card, pile, end=end, **aim)

    def attack(self, seat, card, pile="physics"):
        return self.act(seat, "attack", card, pile, end=True)

    def counter(self, seat, card):
        """Anyone else who is asked to respond passes."""
        if self.question == "respond":
            for other in set(self.bout.waiting()) - {seat}:
                self.act(other, "pass")
        return self.act(seat, "counter", card)

    def let_it_go(self):
        while self.question in ("respond", "battle"):
            self.act(self.bout.waiting()[0], "pass")
        return self

    def refusal(self, seat, do, card=None, pile=None, **fields):
        try:
            self.act(seat, do, card, pile, **fields)
        except IllegalAction as error:
            return str(error)
        raise AssertionError("The move was allowed.")

    def hand(self, seat):
        return " ".join(self.table.in_order(self.table.players[seat].hand))

    def size(self, seat):
        return len(self.table.players[seat].hand)

    def pile(self, key="chi"):
        return " ".join(self.table.piles[key].cards) if key in self.table.piles else None

    def options(self, seat):
        return self.bout.prompt(seat).choices["options"]

    def deeds(self, seat):
        return {option["do"] for option in self.options(seat)}

    def piles_for(self, seat, card, do="play"):
        fitting = [option for option in self.options(seat) if option["do"] == do and card in option["card"]]
        return {pile for option in fitting for pile in option["pile"]}

    @property
    def question(self):
        return self.bout.view(None)["question"]

    @property
    def active(self):
        return self.bout.view(None)["active"]

    @property
    def places(self):
        return self.bout.view(None)["places"]

    @property
    def log(self):
        """What a spectator reads after the deal."""
        lines = [FistoGame().describe(event, NAMES) for event in self.events if event.visible_to(None)]
        return [line for line in lines if line][1:]
