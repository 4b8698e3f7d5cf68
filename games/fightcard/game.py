"""Fight Card! as the site hosts it."""

from collections.abc import Sequence

from games.fightcard.bots.expert import expert
from games.fightcard.bots.novice import novice
from games.fightcard.bots.random import random_bot
from games.fightcard.engine.json_shapes import FightCardAction, FightCardChoices, FightCardView
from games.fightcard.engine.setup import RULES_VERSION, build_setup, draw_arts
from games.fightcard.engine.state import FightCardState
from games.fightcard.text import commentary
from games.interface import Event, Game, Json, Shapes, State


class FightCardGame(Game):
    """The game Fight Card!, in which seat 0 is the red corner and seat 1 the blue."""

    key = "fightcard"
    name = "Fight Card!"
    seats = range(2, 3)
    bots = {"random": random_bot, "novice": novice, "expert": expert}
    blind_bots = frozenset({"random"})
    endings = commentary.ENDINGS
    versions = range(1, RULES_VERSION + 1)
    shapes = Shapes(FightCardView, FightCardChoices, FightCardAction)

    def standard_setup(self, seats: int, seed: str, version: int | None = None) -> Json:
        return build_setup(draw_arts(seed), version=version or RULES_VERSION)

    def start(self, setup: Json, seed: str) -> tuple[State, list[Event]]:
        self.check_version(setup["version"])
        fight = FightCardState(setup, seed)
        return fight, fight.opening()

    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        return commentary.describe(event, names)
