"""Puts a review of the trading game into words, cards and a chart."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from bouts.games.adapter import ReviewPage
from bouts.games.trading.bout_cards import BoutCards
from bouts.games.trading.screen import TradingScreen
from bouts.services.access import Viewpoint
from games.interface import Event, Json
from games.trading.cards import TrainingCard
from games.trading.enums import Zone
from games.trading.review.findings import TRIALS, review
from games.trading.text.card_text import card_paragraph

_LUCK_WORTH_NAMING = 10


def _context(viewpoint: Viewpoint, findings: Json) -> dict[str, Any]:
    cards, events = BoutCards(viewpoint.bout), viewpoint.engine_events()
    pauses = TradingScreen().replay_pauses(events)
    choices = [
        {
            **choice,
            "moment": _moment(choice),
            "step": bisect_right(pauses, _event_of(choice, events)),
            "played": _laid_out(choice["played"], choice["better"], cards),
            "better": _laid_out(choice["better"], choice["played"], cards),
            "hand": [_counted(cards[id].shown_name, count) for id, count in Counter(choice["hand"]).items()],
            "outlook": _outlook(choice["outlook"]),
        }
        for choice in findings["choices"]
    ]
    return {
        "findings": findings,
        "choices": choices,
        "chart": _chart(findings),
        "story": _story(findings),
        "trials": TRIALS,
    }


def _laid_out(ids: Sequence[str], other: Sequence[str], cards: BoutCards) -> dict[str, Any]:
    """Return a choice's cards to draw and its Training to list, marking where the other differs."""
    drawn, training = [], []
    for id, count in Counter(ids).items():
        card, differs = cards[id], count != other.count(id)
        if isinstance(card, TrainingCard):
            training.append((_counted(card.shown_name, count), card_paragraph(card), differs))
        else:
            drawn.append((card, cards.photo(id), differs))
    return {"cards": drawn, "training": training}


def _counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} × {count}"


def _moment(choice: Json) -> str:
    if choice["exchange"] is None:
        return _("In the corner after round %(round)d") % choice
    return _("Round %(round)d, exchange %(exchange)d") % choice


def _event_of(choice: Json, events: Sequence[Event]) -> int:
    """Return the index of the first event that followed from a choice."""
    return next(
        index
        for index, event in enumerate(events)
        if event.kind in ("reveal", "corner")
        and (event.data["round"], event.data.get("exchange")) == (choice["round"], choice["exchange"])
    )


def _outlook(rows: Sequence[Json]) -> list[Json]:
    """Return the zones with their names. A low guard covers grappling even where nobody can grapple."""
    shown = (row for row in rows if row["attack"] or (row["guard"] and row["zone"] != Zone.GRAPPLING))
    return [{**row, "zone": Zone(row["zone"]).label} for row in shown]


def _chart(findings: Json) -> dict[str, Any]:
    """Return the chart's points, each as percentages across and down, and where each round begins."""
    chances, numbers = findings["chances"], {}
    for number, choice in enumerate(findings["choices"], 1):
        is_corner = choice["exchange"] is None
        numbers[choice["round"] + is_corner, choice["exchange"] or 1] = number
    across = 100 / max(1, len(chances))
    points = [
        {
            **each,
            "x": round(index * across, 1),
            "y": round(100 - each["chance"], 1),
            "choice": numbers.get((each["round"], each["exchange"])),
        }
        for index, each in enumerate(chances, 1)
    ]
    line = [f"0,{100 - findings['start']:.1f}", *(f"{point['x']},{point['y']}" for point in points)]
    rounds = [(point["round"], round(point["x"] - across, 1)) for point in points if point["exchange"] == 1]
    return {"points": points, "line": " ".join(line), "rounds": rounds}


def _story(findings: Json) -> dict[str, Any]:
    """Return how far the chance moved in all, the part of that which was not luck, and a sentence on luck."""
    end = findings["chances"][-1]["chance"] if findings["chances"] else findings["start"]
    start, end, luck = round(findings["start"]), round(end), round(findings["luck"])
    play = end - start - luck
    verdict = _verdict(luck, findings["luck_margin"], play)
    return {"start": start, "luck": luck, "play": play, "end": end, "verdict": verdict}


def _verdict(luck: int, margin: float, play: int) -> str:
    if abs(luck) < max(_LUCK_WORTH_NAMING, margin):
        return _("The luck was about even.")
    if abs(play) > abs(luck):
        if luck > 0:
            return _("The luck went your way, but the choices counted for more.")
        return _("The luck went against you, but the choices counted for more.")
    if luck > 0:
        return _("The rolls and your draws went your way.")
    return _("The rolls and your draws went against you.")


REVIEW_PAGE = ReviewPage(review, _context)
