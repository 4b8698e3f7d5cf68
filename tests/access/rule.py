"""The `Rule` class and the kinds of people, with which the tables in `rules/` say who may do what."""

from dataclasses import dataclass, field, replace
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
    SUSPENDED = auto()
    """Holds the session and the token that they had before. No rule names them: `Rule.for_suspended` does."""
    ADMIN = auto()


STRANGER, PLAYER, OWNER, REVIEWER, ORGANISER, MANAGER, OTHER_MANAGER, PROMOTER, SUSPENDED, ADMIN = Who
NOBODY = Who(0)
ANYONE = ~SUSPENDED
MEMBERS = ANYONE & ~STRANGER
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

    def for_suspended(self):
        """Give the rule for a suspended account: a stranger's on the pages, and nothing by their token."""
        is_open = STRANGER in self.allowed
        if self.path.startswith("/api/"):
            allowed, moot = False, is_open or STRANGER in self.moot
        else:
            allowed, moot = is_open, STRANGER in self.moot
        return replace(self, allowed=SUSPENDED if allowed else ADMIN, moot=SUSPENDED if moot else NOBODY)


get, post, put, patch, delete = (partial(Rule, name) for name in ("GET", "POST", "PUT", "PATCH", "DELETE"))


def form(path, allowed, body, **options):
    """Give the two rules for a page with a form, which the same people may see and send."""
    return get(path, allowed | options.get("moot", NOBODY)), post(path, allowed, body, **options)
