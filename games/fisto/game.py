"""Super Fisto as the site hosts it."""

from collections.abc import Sequence
from typing import Any

from games.fisto.bots.expert import expert
from games.fisto.bots.novice import novice
from games.fisto.bots.random import random_bot
from games.fisto.engine.json_shapes import FistoAction, FistoChoices, FistoView
from games.fisto.engine.setup import RULES_VERSION, SEATS, build_setup
from games.fisto.engine.state import FistoState
from games.fisto.engine.table import FistoTable
from games.fisto.text import commentary
from games.interface import Event, Game, Json, Overtaking, Prompt, Shapes, State
from games.translation import gettext


class FistoGame(Game):
    """The game Super Fisto, in which play passes clockwise, to the next seat up."""

    key = "fisto"
    name = "Super Fisto"
    seats = SEATS
    bots = {"random": random_bot, "novice": novice, "expert": expert}
    blind_bots = frozenset({"random"})
    endings = commentary.ENDINGS
    versions = range(1, RULES_VERSION + 1)
    shapes = Shapes(FistoView, FistoChoices, FistoAction)

    def standard_setup(self, seats: int, seed: str, version: int | None = None) -> Json:
        return build_setup(seats, version=version or RULES_VERSION)

    def start(self, setup: Json, seed: str) -> tuple[State, list[Event]]:
        self.check_version(setup["version"])
        table = FistoTable(setup, seed)
        table.add_event("dealt", first=table.turn.seat, hand_size=setup["hand_size"], deck=setup["cards"])
        bout = FistoState(table)
        return bout, bout.begin()

    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        return commentary.describe(event, names)

    def overtaken(
        self, seat: int, prompt: Prompt, action: Any, events: Sequence[Event], start: int
    ) -> Overtaking | None:
        """Return who countered instead of this seat: of several, only the first clockwise gets to."""
        if prompt.kind != "respond" or action["do"] == "pass":
            return None
        for index in range(start, len(events)):
            kind, by = events[index].kind, events[index].data.get("seat")
            # Their card was played or turned over, or the play was abandoned and another has begun.
            if kind in ("cast", "attacked") or (kind in ("countered", "counter_missed") and by == seat):
                return None
            if kind == "countered":
                return Overtaking(events[index].data["seat"], index)
        return None

    def describe_overtaken(self, name: str) -> str:
        text = gettext(
            "%(name)s comes before you in the turn order and countered too, so you keep your card."
        )
        return text % {"name": name}
