"""What the streams of a bout share, whether they go to pages or to programs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from accounts.models import User
from bouts.models import Bout, Status
from common.db.plain_sql import select
from common.push.feeds import Feed

_SPECTATORS_PAUSE_SECONDS = 0.2
_MAY_PLAY = """
    SELECT 1 FROM bouts_seat JOIN bouts_bout ON bouts_bout.id = bouts_seat.bout_id
    WHERE bout_id = %s AND (user_id = %s OR status = %s)
"""


@dataclass(frozen=True)
class BoutFeed(Feed):
    """A bout as one player may see it. Every spectator has the feed with no player, and so shares it."""

    player: User | None = None

    kind = "bout"
    # While Redis is down this is how players hear of a move.
    check_seconds = 1

    @classmethod
    def seen_by(cls, user: User | None, bout_id: int) -> Self:
        """Return the feed for this viewer. One at a table that is still waiting may yet take a seat."""
        may_play = user and select(_MAY_PLAY, bout_id, user.pk, Status.WAITING.value)
        return cls(bout_id, user if may_play else None)

    @property
    def pause_seconds(self) -> float:
        return 0 if self.player else _SPECTATORS_PAUSE_SECONDS

    @classmethod
    def versions(cls, keys: Sequence[int]) -> dict[int, int]:
        return Bout.versions(keys)
