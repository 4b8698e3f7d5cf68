"""The result form: the outcomes that it offers, and reading it back."""

import re
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from tournaments.formats.best_of import DRAWS_TO_SETTLE, bad_result
from tournaments.models import Tournament
from tournaments.presenters import ShownMatch
from tournaments.views.forms import SlipForm, require_valid

_CARD = re.compile(r"card-(\w+)-(\d)")
_SCORE = re.compile(r"\s*(\d{1,2})\s*[-–—:/ ]\s*(\d{1,2})\s*")


@dataclass(frozen=True)
class OutcomeChoice:
    """A result that can be entered with one press."""

    value: str
    """The request fields that it stands for, as a query string."""
    text: str
    corner: str = ""
    usual: bool = True
    """Whether it is common enough to have a button on the desk."""


def outcomes(event: Tournament, each: ShownMatch) -> list[OutcomeChoice]:
    """Return the outcomes of a match between two that take one press. Any other is entered as a slip."""
    needed, knockout = event.best_of // 2 + 1, each.match.is_knockout
    red, blue = each.sides
    found = []
    for side, corner in ((red, "red"), (blue, "blue")):
        for lost in range(needed):
            score = f"wins={needed}&wins={lost}" if side is red else f"wins={lost}&wins={needed}"
            text = f"{side.text} wins" + (f" {needed}–{lost}" if event.best_of > 1 else "")
            found.append(OutcomeChoice(score, text, corner))
    if knockout:
        text = f"{DRAWS_TO_SETTLE} drawn bouts: the higher seed goes through"
        found.append(OutcomeChoice(f"draws={DRAWS_TO_SETTLE}", text, usual=False))
    elif each_won := needed - 1:
        found.append(OutcomeChoice(f"wins={each_won}&wins={each_won}", f"Draw {each_won}–{each_won}"))
    else:
        found.append(OutcomeChoice("wins=0&wins=0&draws=1", "Draw"))
    red_id, blue_id = each.match.sides
    return [
        *found,
        OutcomeChoice(f"absent={red_id}", f"{red.text} is absent", usual=False),
        OutcomeChoice(f"absent={blue_id}", f"{blue.text} is absent", usual=False),
        OutcomeChoice(f"absent={red_id}&absent={blue_id}", "Both are absent", usual=False),
    ]


def read_result(posted: QueryDict) -> QueryDict:
    """Return what was posted, with its outcome, slip and judges' cards as the fields that they stand for."""
    merged = posted.copy()
    merged.update(QueryDict(posted.get("outcome", "")))
    for name, values in (require_valid(SlipForm(posted)) | {"scorecards": _scorecards(posted)}).items():
        if values:
            merged.setlist(name, values)
    return merged


def _scorecards(posted: QueryDict) -> list[dict[str, Any]]:
    cards = []
    for name in posted:
        if (cell := _CARD.fullmatch(name)) and (text := posted.get(name, "").strip()):
            if not (score := _SCORE.fullmatch(text)):
                raise bad_result(f"Write round {cell[2]}'s score like 10-9, not “{text[:20]}”.")
            cards.append({"judge": cell[1], "round": cell[2], "red": score[1], "blue": score[2]})
    return cards
