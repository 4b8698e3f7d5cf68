"""The trading game as the site hosts it."""

from collections.abc import Sequence

from games.interface import Event, Game, Json, RoundScore, Shapes, State
from games.trading.bots.characters import CHARACTERS
from games.trading.bots.expert import expert
from games.trading.bots.master import master
from games.trading.bots.novice import novice
from games.trading.bots.random import random_bot
from games.trading.decks.starters import starter_deck
from games.trading.engine.json_shapes import (
    CornerAction,
    CornerChoices,
    ExchangeAction,
    ExchangeChoices,
    TradingView,
)
from games.trading.engine.judging import JUDGES
from games.trading.engine.setup import build_setup, read_setup
from games.trading.engine.state import TradingState
from games.trading.enums import Discipline
from games.trading.review.json_shapes import Findings
from games.trading.text import commentary
from games.trading.text.judges_reasons import judges_reason
from games.trading.versions import RULES_VERSION, VERSIONS
from games.translation import Translated

STANDARD_DISCIPLINE = Discipline.KICKBOXING
"""Both sides play this discipline's starter deck when nobody has chosen one."""


class TradingGame(Game):
    """The trading game, in which seat 0 is the red corner and seat 1 the blue."""

    key = "trading"
    name = "Martial Arts Trading Cards"
    seats = range(2, 3)
    bots = {"random": random_bot, "novice": novice, "expert": expert, "master": master, **CHARACTERS}
    bot_habits = Translated({name: character.about for name, character in CHARACTERS.items()})
    slow_bots = frozenset({"master", "champion"})
    blind_bots = frozenset({"random"})
    endings = commentary.ENDINGS
    judges = JUDGES
    versions = VERSIONS
    shapes = Shapes(TradingView, ExchangeChoices | CornerChoices, ExchangeAction | CornerAction, Findings)

    def standard_setup(self, seats: int, seed: str, version: int | None = None) -> Json:
        version = version or RULES_VERSION
        return build_setup([starter_deck(STANDARD_DISCIPLINE, version)] * seats, seed=seed, version=version)

    def start(self, setup: Json, seed: str) -> tuple[State, list[Event]]:
        self.check_version(setup["version"])
        bout = TradingState(read_setup(setup), seed)
        return bout, bout.opening()

    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        return commentary.describe(event, names)

    def describe_score(self, score: RoundScore) -> str:
        return judges_reason(score.grounds) if score.grounds else score.reason
