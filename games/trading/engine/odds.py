"""The chances of a clean hit, a partial one and a miss."""

from games.trading.engine.json_shapes import Odds
from games.trading.engine.tuning import Tuning


def odds(bonus: int, tuning: Tuning) -> Odds:
    """Return the chance of each grade of hit when this much is added to a roll of 1 to 100."""
    clean = max(0, min(100, 100 - tuning.clean_over + bonus))
    landed = max(0, min(100, 100 - tuning.partial_over + bonus))
    return {"clean": clean, "partial": landed - clean, "miss": 100 - landed}


class OddsTable(dict[int, Odds]):
    """The `odds` for any bonus, each worked out once."""

    def __init__(self, tuning: Tuning) -> None:
        self._tuning = tuning

    def __missing__(self, bonus: int) -> Odds:
        return self.setdefault(bonus, odds(bonus, self._tuning))
