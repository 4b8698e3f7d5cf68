"""Plots both fighters' Condition over a bout, as coordinates for an SVG."""

from collections.abc import Sequence
from typing import Any

from bouts.presenters import CORNERS
from games.interface import Event

WIDTH, HEIGHT = 1000, 200


def condition_chart(events: Sequence[Event], shown: int) -> dict[str, Any]:
    """Return the chart of a whole bout, with its cursor after the first `shown` events."""
    statuses = [event.data for event in events if event.kind == "status"]
    reached = sum(event.kind == "status" for event in events[:shown]) - 1
    top = max(seat["max_condition"] for status in statuses for seat in status["seats"])

    def x(index: int) -> int:
        return WIDTH * index // max(1, len(statuses) - 1)

    def points(seat: int) -> str:
        heights = (HEIGHT * status["seats"][seat]["condition"] // top for status in statuses)
        return " ".join(f"{x(index)},{HEIGHT - height}" for index, height in enumerate(heights))

    return {
        "width": WIDTH,
        "height": HEIGHT,
        "top": top,
        "lines": [(corner, points(seat)) for seat, corner in enumerate(CORNERS)],
        "rounds": [
            (status["round"], x(index)) for index, status in enumerate(statuses) if not status["exchange"]
        ],
        "cursor": x(reached),
        "statuses": statuses,
    }
