"""Draws the strip that shows where a fighter has attacked and guarded in each exchange."""

from collections.abc import Sequence
from typing import Any

from django.utils.safestring import SafeString

from bouts.games.trading.fragments import fragment, joined
from bouts.presenters import CORNERS
from bouts.services.access import Viewpoint
from games.interface import Event, Json
from games.text import with_commas
from games.trading.enums import Zone


def habit_strips(viewpoint: Viewpoint, events: Sequence[Event]) -> list[dict[str, Any]]:
    """Return each strip that this viewer has, with an empty cell for every exchange that is to come."""
    view = viewpoint.view
    assert view is not None
    reveals = {(data["round"], data["exchange"]): data for data in _reveals(events)}
    return [
        {
            "corner": CORNERS[seat],
            "rounds": [
                joined(
                    *(
                        _cell(seat, round, exchange, reveals.get((round, exchange)))
                        for exchange in range(1, view["exchanges"] + 1)
                    )
                )
                for round in range(1, view["rounds"] + 1)
            ],
        }
        for seat in _watched(viewpoint)
    ]


def new_cells(viewpoint: Viewpoint, unseen: Sequence[Event]) -> SafeString:
    """Return the cells that these events fill, each a region of its own."""
    return joined(
        *(
            _cell(seat, reveal["round"], reveal["exchange"], reveal)
            for reveal in _reveals(unseen)
            for seat in _watched(viewpoint)
        )
    )


def _watched(viewpoint: Viewpoint) -> list[int]:
    return [seat for seat in (0, 1) if seat != viewpoint.number]


def _reveals(events: Sequence[Event]) -> list[Json]:
    return [event.data for event in events if event.kind == "reveal"]


def _cell(seat: int, round: int, exchange: int, reveal: Json | None) -> SafeString:
    choice = reveal["choices"][seat] if reveal else {}
    attack, defence = choice.get("attack"), choice.get("defence")
    covers = tuple(defence["covers"]) if defence else ()
    return fragment(
        "habit",
        corner=CORNERS[seat],
        round=round,
        exchange=exchange,
        played=bool(reveal),
        attacked=attack and attack["zone"],
        guarded=covers,
        aim=attack and Zone(attack["zone"]).noun,
        cover=with_commas(Zone(zone).noun for zone in covers),
    )
