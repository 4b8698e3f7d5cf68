from collections.abc import Mapping

from bouts.hosting.base import Hosting
from bouts.hosting.fightcard.terms import FightCardHosting
from bouts.hosting.fisto.terms import FistoHosting
from bouts.hosting.trading.terms import TradingHosting
from common.errors import NotFound

HOSTINGS: Mapping[str, Hosting] = {
    hosting.game.key: hosting for hosting in (TradingHosting(), FightCardHosting(), FistoHosting())
}
MAIN_GAME = TradingHosting.game.key


def hosting_for(key: str) -> Hosting:
    if key not in HOSTINGS:
        raise NotFound(f"There is no game called “{key}”.")
    return HOSTINGS[key]
