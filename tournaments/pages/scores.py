"""The result form: the outcomes that it offers, and reading it back."""

import re
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from tournaments.formats.series import DRAWS_TO_SETTLE, bad_result
from tournaments.models import Tournament
from tournaments.showing import Shown

_CARD = re.compile(r"card-(\w+)-(\d)")
_SCORE = re.compile(r"\s*(\d{1,2})\s*[-–—:/ ]\s*(\d{1,2})\s*")


@dataclass(frozen=True)
class Outcome:
    value: str
    """The fields that it stands for, as a query string."""
    text: str
    corner: str = ""
    usual: bool = True


def outcomes(event: Tournament, each: Shown) -> list[Outcome]:
    """Of a match between two."""
    needed, knockout = event.best_of // 2 + 1, each.match.is_knockout
    red, blue = each.sides
    found = []
    for side, corner in ((red, "red"), (blue, "blue")):
        for won in range(needed, 0, -1):
            for lost in range(won):
                score = f"wins={won}&wins={lost}" if side is red else f"wins={lost}&wins={won}"
                text = f"{side.text} wins" + (f" {won}–{lost}" if event.best_of > 1 else "")
                found.append(Outcome(score, text, corner, usual=won == needed))
    if knockout:
        text = f"{DRAWS_TO_SETTLE} drawn bouts: the higher seed goes through"
        found.append(Outcome(f"draws={DRAWS_TO_SETTLE}", text, usual=False))
    else:
        for won in range(needed):
            text = f"Draw {won}–{won}" if event.best_of > 1 else "Draw"
            found.append(Outcome(f"wins={won}&wins={won}&draws=1", text, usual=won == needed - 1))
    red_id, blue_id = each.match.sides
    return [
        *found,
        Outcome(f"absent={red_id}", f"{red.text} is absent", usual=False),
        Outcome(f"absent={blue_id}", f"{blue.text} is absent", usual=False),
        Outcome(f"absent={red_id}&absent={blue_id}", "Both are absent", usual=False),
    ]


def with_outcome(posted: QueryDict) -> QueryDict:
    merged = posted.copy()
    merged.update(QueryDict(posted.get("outcome", "")))
    return merged


def scorecards(posted: QueryDict) -> list[dict[str, Any]]:
    cards = []
    for name in posted:
        if (cell := _CARD.fullmatch(name)) and (text := posted.get(name, "").strip()):
            if not (score := _SCORE.fullmatch(text)):
                raise bad_result(f"Write round {cell[2]}'s score like 10-9, not “{text[:20]}”.")
            cards.append({"judge": cell[1], "round": cell[2], "red": score[1], "blue": score[2]})
    return cards
