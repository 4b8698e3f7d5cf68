"""Draws the parts of the scoreboard that change: each fighter's state, and the round."""

from django.utils.safestring import SafeString

from bouts.games.trading.fragments import fragment, joined
from bouts.presenters import CORNERS
from games.interface import Json


def vitals(moment: Json, seat: int) -> SafeString:
    """Return the regions that show a fighter's Condition, Gas, Speed, cuts, knockdowns and opening."""
    now, corner, is_live = moment["seats"][seat], CORNERS[seat], moment["phase"] != "replay"
    return joined(
        *(
            fragment("gauge", of=of, corner=corner, value=now[of], most=now[f"max_{of}"], is_live=is_live)
            for of in ("condition", "gas")
        ),
        fragment(
            "marks",
            corner=corner,
            speed=now["speed"],
            cuts=now["cuts"],
            cut_limit=moment["cut_limit"],
            knockdowns=now["knockdowns"],
            knockdown_limit=moment["knockdown_limit"],
            open=now.get("open"),
            is_live=is_live,
        ),
    )


def timekeeper(moment: Json) -> SafeString:
    """Return the region that shows the round, the exchange and the position."""
    return fragment(
        "timekeeper",
        round=moment["round"],
        rounds=moment["rounds"],
        exchange=moment["exchange"],
        exchanges=range(1, moment["exchanges"] + 1),
        phase=moment["phase"],
        position=moment["position"],
        top=None if moment["top"] is None else CORNERS[moment["top"]],
    )
