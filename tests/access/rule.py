"""The `Rule` class and the kinds of people, with which the tables in `rules/` say who may do what."""

from dataclasses import dataclass, field
from enum import Flag, auto
from functools import partial


class Who(Flag):
    STRANGER = auto()
    """Has not logged in."""
    PLAYER = auto()
    """Has an account and a profile of their own, and nothing to do with the thing asked for."""
    OWNER = auto()
    """It is their profile, deck, bout or entry."""
    REVIEWER = auto()
    ORGANISER = auto()
    """Runs the events."""
    MANAGER = auto()
    """Manages the gym."""
    OTHER_MANAGER = auto()
    """Manages another gym."""
    PROMOTER = auto()
    """Manages the promoter."""
    ADMIN = auto()


STRANGER, PLAYER, OWNER, REVIEWER, ORGANISER, MANAGER, OTHER_MANAGER, PROMOTER, ADMIN = Who
NOBODY = Who(0)
ANYONE = ~NOBODY
MEMBERS = ~STRANGER
STAFF = REVIEWER | ADMIN
WITH_PROFILE = OWNER | PLAYER

PHOTO = object()
"""In a body, stands for an uploaded image."""


@dataclass(frozen=True)
class Rule:
    """One request, which must work for those `allowed` and be refused to the rest.

    A `{name}` in the path or the body is one of `FilledSite.ids`.
    """

    method: str
    path: str
    allowed: Who
    body: dict | str = field(default_factory=dict)
    moot: Who = NOBODY
    """Not forbidden, but there is nothing for them to do, as when a member signs up. Nothing may change."""
    owner: str = "owner"
    """The account that plays OWNER."""
    writes: bool | None = None
    """Whether it changes something when it works. By default, all but GET do."""


get, post, put, patch, delete = (partial(Rule, name) for name in ("GET", "POST", "PUT", "PATCH", "DELETE"))


def form(path, allowed, body, **options):
    """Give the two rules for a page with a form, which the same people may see and send."""
    return get(path, allowed | options.get("moot", NOBODY)), post(path, allowed, body, **options)
