"""The three judges: how each scores a round, and what their cards add up to."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from operator import sub

from games.interface import RoundScore
from games.trading.engine.tuning import Tuning
from games.trading.text.judges_reasons import stored_reason
from games.translation import Translated, gettext_noop

JUDGES: Mapping[str, str] = Translated(
    {
        "damage": gettext_noop("Damage"),
        "aggression": gettext_noop("Effective aggression"),
        "technique": gettext_noop("Technique and control"),
    }
)


@dataclass(slots=True)
class RoundTally:
    """What one fighter did in one round."""

    damage: int = 0
    landed: int = 0
    gas_landed: int = 0
    """Gas spent on the attacks that landed."""
    clean: int = 0
    stops: int = 0
    counters: int = 0
    control: int = 0
    knockdowns: int = 0
    style: int = 0
    """Points from cards that sway the judges."""


def judge_points(tally: RoundTally, tuning: Tuning) -> tuple[int, int, int]:
    """Return the points that a fighter's round earns with each judge, in the order of JUDGES."""
    side_damage = tally.damage * tuning.side_damage_weight + tally.style
    side_control = tally.control * tuning.control_damage_points
    return (
        tally.damage * tuning.damage_weight + tally.style + side_control,
        tally.landed * tuning.landed_points
        + tally.gas_landed * tuning.gas_points
        + side_damage
        + side_control,
        tally.clean * tuning.clean_points
        + tally.stops * tuning.stop_points
        + tally.counters * tuning.counter_points
        + tally.control * tuning.control_points
        + side_damage,
    )


def round_margins(red: RoundTally, blue: RoundTally, tuning: Tuning) -> list[int]:
    """Return by how many points each judge gives the round to red, or if negative to blue."""
    return _margins(red, blue, list(map(sub, judge_points(red, tuning), judge_points(blue, tuning))), tuning)


def _margins(red: RoundTally, blue: RoundTally, leads: list[int], tuning: Tuning) -> list[int]:
    knockdowns = red.knockdowns - blue.knockdowns
    damage = red.damage - blue.damage
    if not knockdowns and abs(damage) < tuning.domination_damage and all(leads):
        return [1 if lead > 0 else -1 for lead in leads]
    margins = []
    for own_lead in leads:
        lead = knockdowns or own_lead or damage or sum(leads)
        sign = (lead > 0) - (lead < 0)
        wider = abs(knockdowns) * tuning.knockdown_points or sign * damage >= tuning.domination_damage
        margins.append(sign * min(1 + wider, 10 - tuning.lowest_score))
    return margins


def bare_scores(number: int, red: RoundTally, blue: RoundTally, tuning: Tuning) -> Sequence[RoundScore]:
    """Return each judge's score for a round, with no reason or grounds."""
    return _bare_scores(number, *round_margins(red, blue, tuning))


@cache
def _bare_scores(number: int, *margins: int) -> tuple[RoundScore, ...]:
    pairs = zip(JUDGES, margins, strict=True)
    return tuple(RoundScore(judge, number, *_out_of_ten(margin), "") for judge, margin in pairs)


def _out_of_ten(margin: int) -> tuple[int, int]:
    return (10, 10 - margin) if margin > 0 else (10 + margin, 10)


def score_round(number: int, red: RoundTally, blue: RoundTally, tuning: Tuning) -> list[RoundScore]:
    """Return each judge's score for a round, with the figures that decided it."""
    reds, blues = judge_points(red, tuning), judge_points(blue, tuning)
    leads = list(map(sub, reds, blues))
    margins = _margins(red, blue, leads, tuning)
    rows = []
    for place, (judge, figures) in enumerate(_figures_counted(red, blue).items()):
        margin = margins[place]
        figures["points"] = [reds[place], blues[place]]
        grounds = {
            "winner": int(margin < 0) if margin else None,
            "verdict": _verdict(margin, red.knockdowns - blue.knockdowns, leads[place]),
            "figures": figures,
        }
        rows.append(RoundScore(judge, number, *_out_of_ten(margin), stored_reason(grounds), grounds))
    return rows


def _figures_counted(red: RoundTally, blue: RoundTally) -> dict[str, dict[str, list[int]]]:
    """Return what each judge counts, in the order of JUDGES. A change needs a new rules version."""
    by_all = {
        "knockdowns": [red.knockdowns, blue.knockdowns],
        "damage": [red.damage, blue.damage],
        "control": [red.control, blue.control],
        "style": [red.style, blue.style],
    }
    return {
        "damage": by_all,
        "aggression": {
            **by_all,
            "landed": [red.landed, blue.landed],
            "gas_landed": [red.gas_landed, blue.gas_landed],
        },
        "technique": {
            **by_all,
            "clean": [red.clean, blue.clean],
            "stops": [red.stops, blue.stops],
            "counters": [red.counters, blue.counters],
        },
    }


def _verdict(margin: int, knockdown_lead: int, points_lead: int) -> str:
    """Return the code for what decided a round."""
    if not margin:
        return "even"
    if knockdown_lead:
        return "knockdowns"
    if abs(margin) > 1:
        return "dominated"
    return "points" if points_lead else "all_round"


def totals(scorecards: Iterable[RoundScore]) -> dict[str, tuple[int, int]]:
    """Return each judge's total for red and for blue."""
    sums: dict[str, tuple[int, int]] = {}
    for row in scorecards:
        red, blue = sums.get(row.judge, (0, 0))
        sums[row.judge] = (red + row.red, blue + row.blue)
    return sums


def decide(cards: Iterable[tuple[int, int]]) -> tuple[int | None, str]:
    """Return the winning seat, if any, and the ending, from three judges' totals. Each has one vote."""
    votes = [(red > blue) - (red < blue) for red, blue in cards]
    red, blue, level = votes.count(1), votes.count(-1), votes.count(0)
    if max(red, blue) < 2:
        return None, {3: "unanimous_draw", 2: "majority_draw", 1: "split_draw"}[level]
    kind = "split" if red and blue else "majority" if level else "unanimous"
    return int(blue > red), f"{kind}_decision"
