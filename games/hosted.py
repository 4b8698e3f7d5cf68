"""The games that the site hosts, by key."""

from collections.abc import Mapping

from games.fightcard.game import FightCardGame
from games.fisto.game import FistoGame
from games.interface import Game
from games.trading.game import TradingGame

GAMES: Mapping[str, Game] = {game.key: game for game in [TradingGame(), FightCardGame(), FistoGame()]}
