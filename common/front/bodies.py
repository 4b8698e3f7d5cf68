"""Reads a request's body on the event loop, within limits of size, time and room."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from tempfile import SpooledTemporaryFile

from django.utils.translation import gettext_lazy as _
from starlette.requests import ClientDisconnect
from starlette.types import Receive

from common.errors import Refused, TooMany
from common.front.limits import MEGABYTE, BodyLimit

# A body may fall this far behind the slowest pace, which is less than a phone manages on 2G.
PATIENCE_SECONDS = 30
SLOWEST_BYTES_A_SECOND = 4000
# A client that has sent nothing of a refused body for this long is taken to be waiting for the reply.
PAUSE_SECONDS = 1
# A body as small as a choice or a login stays in memory and needs no room, so uploads never crowd it out.
SMALL_BYTES = 16 * 1024
ROOM_BYTES = 600 * MEGABYTE
ROOM_BYTES_AN_ADDRESS = 200 * MEGABYTE

logger = logging.getLogger(__name__)


class TooSlow(Refused):
    """The body stopped arriving, or came too slowly."""

    status = 408
    code = "request_too_slow"


class NoRoom(TooMany):
    """The site cannot hold another large body until others are done with."""

    status = 503
    code = "unavailable"


class Room:
    """Counts the bytes that bodies hold in temporary files, in all and for each address."""

    def __init__(self) -> None:
        self.total = 0
        self._held: Counter[str] = Counter()

    def take(self, address: str, size: int) -> None:
        if self._held[address] + size > ROOM_BYTES_AN_ADDRESS:
            detail = _("Too many uploads from your network are under way. Send this again in a minute.")
            raise TooMany(detail, retry_after=PATIENCE_SECONDS)
        if self.total + size > ROOM_BYTES:
            raise _no_room()
        self._held[address] += size
        self.total += size

    def give_back(self, address: str, size: int) -> None:
        self.total -= size
        self._held[address] -= size
        if not self._held[address]:
            del self._held[address]


class Body:
    """One request's body, which holds its file and its room until it is closed."""

    def __init__(self, room: Room, address: str) -> None:
        self.file = SpooledTemporaryFile(SMALL_BYTES)  # noqa: SIM115 (`close` closes it)
        self.size = 0
        self._room, self._address, self._taken = room, address, 0

    async def read(self, receive: Receive, limit: BodyLimit) -> None:
        """Take the body to its end. Raise `Refused` past a limit, or `ClientDisconnect` if it is cut off."""
        now = asyncio.get_running_loop().time
        deadline, more = now() + PATIENCE_SECONDS, True
        while more:
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError:
                detail = _("This took too long to arrive, and nothing was saved. Please send it again.")
                raise TooSlow(detail) from None
            if message["type"] == "http.disconnect":
                raise ClientDisconnect
            part, more = message.get("body", b""), message.get("more_body", False)
            limit.check(self.size + len(part))
            self._keep(part)
            # Time cannot be saved up, or a quick start would pay for holding its room for hours.
            deadline = min(deadline + len(part) / SLOWEST_BYTES_A_SECOND, now() + PATIENCE_SECONDS)

    def close(self) -> None:
        self._room.give_back(self._address, self._taken)
        self._taken = 0
        with suppress(OSError):  # Closing tries again to write what a full disk has refused.
            self.file.close()

    def _keep(self, part: bytes) -> None:
        self.size += len(part)
        if self.size > SMALL_BYTES:
            self._room.take(self._address, self.size - self._taken)
            self._taken = self.size
        try:
            self.file.write(part)
            self.file.flush()
        except OSError as error:
            logger.error("An upload could not be written to a temporary file: %s", error)
            raise _no_room() from error


async def discard(receive: Receive) -> None:
    """Throw away the rest of a refused body, for as long as it keeps coming, up to a point.

    Many clients read no reply until they have sent everything, and would see only a broken connection.
    """
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while (await asyncio.wait_for(receive(), PAUSE_SECONDS)).get("more_body"):
                pass


def _no_room() -> NoRoom:
    detail = _("The site has no room for an upload just now. Send this again in a minute.")
    return NoRoom(detail, retry_after=PATIENCE_SECONDS)
