"""The shape that every topic has."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import News, User

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MOST_LISTED = 64
"""The most matches or table rows in a message. A program reads the rest from the API."""

Accounts = QuerySet[Any, Any] | Collection[int]
"""The ids of some accounts, or a query for them."""
Audience = Callable[[Collection[News], Accounts], Iterable[tuple[int, int]]]
"""Says which of these accounts may hear of this news, as pairs of a subject's id and an account's id."""


class Message(NamedTuple):
    """What a webhook is told."""

    text: str
    """A sentence that makes sense to others than the webhook's owner."""
    path: str
    data: dict[str, Any]
    lines: tuple[str, ...] = ()
    """A list to go under the sentence in a chat, such as a round's pairings."""


@dataclass(frozen=True)
class Topic:
    """A kind of news that a webhook can ask for."""

    code: str
    """The code of the kind of news, which is also the message's `type`."""
    label: "StrOrPromise"
    audience: Audience
    describe: Callable[[News, User], Message | None]
    """Reads the subject as it is now, for one of the audience. Gives None if there is no longer any news."""


def subject_ids(news: Iterable[News]) -> set[int]:
    return {int(each.subject_id) for each in news}
