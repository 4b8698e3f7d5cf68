from collections.abc import Sequence

from games.fisto import commentary
from games.fisto.bots.expert import expert
from games.fisto.bots.novice import novice
from games.fisto.bots.random import random_bot
from games.fisto.bout import Bout
from games.fisto.setup import RULES_VERSION, SEATS, build_setup
from games.fisto.shapes import FistoAction, FistoChoices, FistoView
from games.fisto.table import Table
from games.interface import Event, Game, Json, Shapes, State


class FistoGame(Game):
    """Play passes clockwise, which is to the next seat up."""

    key = "fisto"
    name = "Super Fisto"
    seats = SEATS
    bots = {"random": random_bot, "novice": novice, "expert": expert}
    blind_bots = frozenset({"random"})
    endings = commentary.ENDINGS
    shapes = Shapes(FistoView, FistoChoices, FistoAction)

    def standard_setup(self, seats: int, seed: str) -> Json:
        return build_setup(seats)

    def start(self, setup: Json, seed: str) -> tuple[State, list[Event]]:
        if setup["version"] != RULES_VERSION:
            raise ValueError(f"This Ringside cannot play rules version {setup['version']}.")
        table = Table(setup, seed)
        table.say("dealt", first=table.turn.seat, hand_size=setup["hand_size"], deck=setup["cards"])
        bout = Bout(table)
        return bout, bout.begin()

    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        return commentary.describe(event, names)
