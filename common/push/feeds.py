"""What the apps give to a stream: the feeds that it follows, and the right under which it is open."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

from rest_framework.renderers import JSONRenderer
from sse_starlette import ServerSentEvent

from common.push.publishing import topic


class Position(NamedTuple):
    """What a viewer already has: a version, and the feed's own note of which items it has sent."""

    version: Hashable = None
    seen: Any = None


class Update(NamedTuple):
    """The message that brings a viewer to a new position. The stream ends after one that is the last."""

    position: Position
    message: bytes
    is_last: bool = False


@dataclass(frozen=True)
class Feed(ABC):
    """One thing's changes, as one kind of viewer may see them.

    Streams in one language whose feeds are equal share each message, so a feed's fields must hold all else
    that its messages depend on.
    """

    key: int

    # With the key, this names the announcements that make the feed look again.
    kind: ClassVar[str]
    # How often the database is asked about a change that was never announced.
    check_seconds: ClassVar[int] = 5

    @property
    def topic(self) -> str:
        return topic(self.kind, self.key)

    @property
    def pause_seconds(self) -> float:
        """The least time between two messages. A feed with none is a player's, and never waits for others."""
        return 1

    @classmethod
    @abstractmethod
    def versions(cls, keys: Sequence[int]) -> Mapping[int, Hashable]:
        """Return the version of each of these that exists, reading them all at once."""

    @abstractmethod
    def draw(self, position: Position) -> Update | None:
        """Return what a viewer at this position lacks, or None. Raise `Refused` if they may not see it."""


@dataclass(frozen=True)
class Nudge(Feed):
    """A feed that only tells a page to load itself again, for pages that differ from viewer to viewer."""

    def version(self) -> Hashable:
        return self.versions([self.key]).get(self.key)

    def draw(self, position: Position) -> Update | None:
        version = self.version()
        if version is None:
            return Update(Position(), RELOAD, is_last=True)
        if version == position.version:
            return None
        return Update(Position(version), message(version, name="changed", version=version))


@dataclass(frozen=True)
class Right(ABC):
    """The session, token or key with which an account opened a stream."""

    user_id: int

    @classmethod
    @abstractmethod
    def still_held(cls, rights: Sequence[Self]) -> Iterable[Self]:
        """Return those of these rights that would be accepted now, reading them all at once."""


def message(data: object, *, name: str | None = None, version: object = None) -> bytes:
    """Return one server-sent event, ready to be sent to any number of streams."""
    return ServerSentEvent(data, event=name, id=None if version is None else str(version), sep="\n").encode()


def json_message(data: object, version: int) -> bytes:
    """Return a message for programs, whose JSON is written as the rest of the API writes it."""
    return message(JSONRenderer().render(data).decode(), version=version)


def html_message(html: str, version: object) -> bytes:
    """Return a message with markup for a page to swap in."""
    # A template's indents and line breaks are half its size, and each line would be one of data.
    return message(" ".join(filter(None, map(str.strip, html.splitlines()))), name="table", version=version)


# A browser drops an event that has no data.
RELOAD = message("now", name="reload")
