"""Estimates how the bout stands on the hidden scorecards, and so what this exchange is worth."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist

from games.interface import Event, Json
from games.trading.bots.appraisal import CLEAN_WORTH, CONTROL_WORTH, LANDING_WORTH
from games.trading.bots.assumptions import Assumptions, assumptions_for

_NORMAL = NormalDist()
_JUDGES_SPREAD = 6.0
_USUAL_RECOVERY = 11
_STYLE_WORTH = 0.5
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
        assumed = self._assumed = assumptions_for(view)
        *finished, self._lead = leads(view["seat"], events)
        left = view["exchanges"] - view["exchange"] + 1
        rounds_later = view["rounds"] - view["round"]
        self._spread = assumed.points_spread * sqrt(left - 0.4)

        others = [_NORMAL.cdf(lead / _JUDGES_SPREAD) for lead in finished] + [0.5] * rounds_later
        won = _rounds_won(others)
        needed = view["rounds"] // 2
        this_round = _NORMAL.cdf(self._lead / self._spread)
        on_points = sum(won[needed + 1 :]) + won[needed] * this_round

        exchanges = left + rounds_later * view["exchanges"]
        their_risk, their_slope = _stoppage(them["condition"], exchanges, rounds_later, assumed)
        my_risk, my_slope = _stoppage(me["condition"], exchanges, rounds_later, assumed)
        distance = (1 - their_risk) * (1 - my_risk)
        winning = their_risk * (1 - my_risk / 2) + distance * on_points

        stake = won[needed] * distance
        scoring = stake * _NORMAL.pdf(self._lead / self._spread) / self._spread
        hurting = their_slope * (1 - on_points * (1 - my_risk)) + _LEAST_SLOPE
        suffering = my_slope * (on_points + (1 - on_points) * their_risk) + _LEAST_SLOPE
        unit = scoring + (hurting + suffering) / 2

        self.unit: float = unit
        """The change in the chance of winning that a worth of 1 stands for."""
        self._stake: float = stake / unit
        self.harm = hurting / unit
        self.health = suffering / unit
        """What a point of the bot's own Condition is worth."""
        self.caution = (scoring + suffering) / unit
        self.finish = min(_MOST_WORTH, _LEAST_FINISH + (1 - winning) / unit)
        self.knockdown = min(_MOST_WORTH, self._stake * (1 - this_round) / 2 + 4)

    def score(self, points: float) -> float:
        """Return what these points are worth. Far behind only a big hit counts; well ahead any will do."""
        after_reply: float = self._lead - self._assumed.usual_points
        return self._stake * (
            _NORMAL.cdf((after_reply + points) / self._spread) - _NORMAL.cdf(after_reply / self._spread)
        )


def winning_chance(
    round_leads: Sequence[float], conditions: Sequence[int], rounds: int, exchanges: int, assumed: Assumptions
) -> float:
    """Return a fighter's chance of winning, at a bell, from their lead in each round and both Conditions."""
    later = rounds - len(round_leads)
    won = _rounds_won([_NORMAL.cdf(lead / _JUDGES_SPREAD) for lead in round_leads] + [0.5] * later)
    on_points = sum(won[rounds // 2 + 1 :])
    if not later:
        return on_points
    return with_stoppages(on_points, conditions, later, exchanges, assumed)


def with_stoppages(
    on_points: float, conditions: Sequence[int], later: int, exchanges: int, assumed: Assumptions
) -> float:
    """Return a fighter's chance with `later` rounds to go, from their chance if it goes the distance."""
    mine, theirs = (_stoppage(condition, later * exchanges, later, assumed)[0] for condition in conditions)
    mine_first = _NORMAL.cdf((conditions[1] - conditions[0]) / (assumed.damage_spread * sqrt(2 * exchanges)))
    return theirs * (1 - mine * mine_first) + (1 - theirs) * (1 - mine) * on_points


def leads(seat: int, events: Sequence[Event]) -> list[float]:
    """Return a seat's estimated lead in each round so far, the current one last."""
    found: list[float] = []
    for event in events:
        data = event.data
        if event.kind == "round":
            found.append(0.0)
        elif event.kind == "attack":
            points = data["damage"] + _KNOCKDOWN_LEAD * data["knockdown"]
            points += LANDING_WORTH * (data["grade"] != "miss") + CLEAN_WORTH * (data["grade"] == "clean")
            points += CONTROL_WORTH * (data["kind"] == "submission") + _STYLE_WORTH * data.get("style", 0)
            if counter := data["counter"]:
                points -= counter["damage"] + _KNOCKDOWN_LEAD * counter["knockdown"] + LANDING_WORTH
                points -= _STYLE_WORTH * counter.get("style", 0)
            found[-1] += points if data["seat"] == seat else -points
        elif event.kind == "status" and data["top"] is not None:
            found[-1] += CONTROL_WORTH if data["top"] == seat else -CONTROL_WORTH
    return found or [0.0]


def _rounds_won(chances: Sequence[float]) -> list[float]:
    """Return the chance of winning none of these rounds, one of them, and so on."""
    won = [1.0]
    for chance in chances:
        won = [
            lost * (1 - chance) + one_fewer * chance
            for lost, one_fewer in zip([*won, 0], [0, *won], strict=True)
        ]
    return won + [0.0] * 3


def _stoppage(condition: int, exchanges: int, corners: int, assumed: Assumptions) -> tuple[float, float]:
    """Return the chance that a fighter runs out of Condition, and what each point of damage adds to it."""
    spread = assumed.damage_spread * sqrt(exchanges)
    shortfall = (assumed.usual_damage * exchanges - condition - _USUAL_RECOVERY * corners) / spread
    return _NORMAL.cdf(shortfall), _NORMAL.pdf(shortfall) / spread
