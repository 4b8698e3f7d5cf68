"""The adapter of every game that can be played on the site."""

from collections.abc import Mapping

from bouts.games.adapter import Hosting
from bouts.games.fightcard.adapter import FightCardAdapter
from bouts.games.fisto.adapter import FistoAdapter
from bouts.games.trading.adapter import TradingAdapter
from common.errors import NotFound

HOSTINGS: Mapping[str, Hosting] = {
    adapter.game.key: adapter for adapter in (TradingAdapter(), FightCardAdapter(), FistoAdapter())
}
MAIN_GAME = TradingAdapter.game.key


def hosting_for(key: str) -> Hosting:
    if key not in HOSTINGS:
        raise NotFound(f"There is no game called “{key}”.")
    return HOSTINGS[key]
