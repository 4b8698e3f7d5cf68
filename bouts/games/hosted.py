"""The adapter of every game that can be played on the site."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from bouts.games.adapter import GameAdapter
from bouts.games.fightcard.adapter import FightCardAdapter
from bouts.games.fisto.adapter import FistoAdapter
from bouts.games.trading.adapter import TradingAdapter
from common.errors import NotFound

ADAPTERS: Mapping[str, GameAdapter] = {
    adapter.game.key: adapter for adapter in (TradingAdapter(), FightCardAdapter(), FistoAdapter())
}
MAIN_GAME = TradingAdapter.game.key


def adapter_for(key: str) -> GameAdapter:
    if key not in ADAPTERS:
        raise NotFound(_("There is no game called “%(key)s”.") % {"key": key})
    return ADAPTERS[key]
