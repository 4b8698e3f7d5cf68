"""Estimates how the bout stands on the hidden scorecards, and so what this exchange is worth."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist

from games.interface import Event, Json
from games.trading.bots.appraisal import CLEAN_WORTH, CONTROL_WORTH, LANDING_WORTH

_NORMAL = NormalDist()
# In points of damage: what an exchange brings each fighter, and how far luck moves the gap between them.
_USUAL_DAMAGE = 9.5
_USUAL_POINTS = 12.0
_DAMAGE_SPREAD = 9.0
_POINTS_SPREAD = 15.0
_JUDGES_SPREAD = 6.0
_USUAL_RECOVERY = 11
_KNOCKDOWN_LEAD = 60.0
_LEAST_SLOPE = 0.0003
_LEAST_FINISH = 25.0
_MOST_WORTH = 150.0


class Stakes:
    """What points, damage, a knockdown and a finish are each worth to a bot now.

    Every worth is a change in the chance of winning, scaled so that a point of damage is about 1.
    """

    def __init__(self, view: Json, events: Sequence[Event]) -> None:
        me, them = view["seats"][view["seat"]], view["seats"][1 - view["seat"]]
        *finished, self._lead = _leads(view, events)
        left = view["exchanges"] - view["exchange"] + 1
        rounds_later = view["rounds"] - view["round"]
        self._spread = _POINTS_SPREAD * sqrt(left - 0.4)

        others = [_NORMAL.cdf(lead / _JUDGES_SPREAD) for lead in finished] + [0.5] * rounds_later
        won = _rounds_won(others)
        needed = view["rounds"] // 2
        this_round = _NORMAL.cdf(self._lead / self._spread)
        on_points = sum(won[needed + 1 :]) + won[needed] * this_round

        exchanges = left + rounds_later * view["exchanges"]
        their_risk, their_slope = _stoppage(them["condition"], exchanges, rounds_later)
        my_risk, my_slope = _stoppage(me["condition"], exchanges, rounds_later)
        distance = (1 - their_risk) * (1 - my_risk)
        winning = their_risk * (1 - my_risk / 2) + distance * on_points

        stake = won[needed] * distance
        scoring = stake * _NORMAL.pdf(self._lead / self._spread) / self._spread
        hurting = their_slope * (1 - on_points * (1 - my_risk)) + _LEAST_SLOPE
        suffering = my_slope * (on_points + (1 - on_points) * their_risk) + _LEAST_SLOPE
        unit = scoring + (hurting + suffering) / 2

        self._stake: float = stake / unit
        self.harm = hurting / unit
        self.caution = (scoring + suffering) / unit
        self.finish = min(_MOST_WORTH, _LEAST_FINISH + (1 - winning) / unit)
        self.knockdown = min(_MOST_WORTH, self._stake * (1 - this_round) / 2 + 4)

    def score(self, points: float) -> float:
        """Return what these points are worth. Far behind only a big hit counts; well ahead any will do."""
        after_reply: float = self._lead - _USUAL_POINTS
        return self._stake * (
            _NORMAL.cdf((after_reply + points) / self._spread) - _NORMAL.cdf(after_reply / self._spread)
        )


def _leads(view: Json, events: Sequence[Event]) -> list[float]:
    """Return the bot's estimated lead in each round so far, the current one last."""
    leads: list[float] = []
    for event in events:
        data = event.data
        if event.kind == "round":
            leads.append(0.0)
        elif event.kind == "attack":
            points = data["damage"] + _KNOCKDOWN_LEAD * data["knockdown"]
            points += LANDING_WORTH * (data["grade"] != "miss") + CLEAN_WORTH * (data["grade"] == "clean")
            points += CONTROL_WORTH * (data["kind"] == "submission")
            if counter := data["counter"]:
                points -= counter["damage"] + _KNOCKDOWN_LEAD * counter["knockdown"] + LANDING_WORTH
            leads[-1] += points if data["seat"] == view["seat"] else -points
        elif event.kind == "status" and data["top"] is not None:
            leads[-1] += CONTROL_WORTH if data["top"] == view["seat"] else -CONTROL_WORTH
    return leads or [0.0]


def _rounds_won(chances: Sequence[float]) -> list[float]:
    """Return the chance of winning none of these rounds, one of them, and so on."""
    won = [1.0]
    for chance in chances:
        won = [
            lost * (1 - chance) + one_fewer * chance
            for lost, one_fewer in zip([*won, 0], [0, *won], strict=True)
        ]
    return won + [0.0] * 3


def _stoppage(condition: int, exchanges: int, corners: int) -> tuple[float, float]:
    """Return the chance that a fighter runs out of Condition, and what each point of damage adds to it."""
    spread = _DAMAGE_SPREAD * sqrt(exchanges)
    shortfall = (_USUAL_DAMAGE * exchanges - condition - _USUAL_RECOVERY * corners) / spread
    return _NORMAL.cdf(shortfall), _NORMAL.pdf(shortfall) / spread
