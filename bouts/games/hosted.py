from collections.abc import Mapping

from bouts.games.adapter import Hosting
from bouts.games.fightcard.adapter import FightCardHosting
from bouts.games.fisto.adapter import FistoHosting
from bouts.games.trading.adapter import TradingHosting
from common.errors import NotFound

HOSTINGS: Mapping[str, Hosting] = {
    hosting.game.key: hosting for hosting in (TradingHosting(), FightCardHosting(), FistoHosting())
}
MAIN_GAME = TradingHosting.game.key


def hosting_for(key: str) -> Hosting:
    if key not in HOSTINGS:
        raise NotFound(f"There is no game called “{key}”.")
    return HOSTINGS[key]
