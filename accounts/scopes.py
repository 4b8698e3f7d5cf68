"""The scopes to which an API token can be limited, and the routes that each opens."""

import re
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

API_ROOT = "/api/v1/"


class Scope(models.TextChoices):
    READ = "read", _("Read your bouts, decks, binder and news")
    PLAY = "play", _("Play bouts, with your decks")
    DECKS = "decks", _("Build decks and run the lab")
    EVENTS = "events", _("Enter and run events and leagues")
    COLLECT = "collect", _("Open packs, trade and follow")


class _Routes(NamedTuple):
    start: str
    """A pattern for the start of a path, after `API_ROOT`."""
    writer: Scope | None = None
    """The scope that may send any request there."""
    readers: tuple[Scope, ...] = ()
    """The other scopes that may read there."""


# The first line that matches decides. A route with no line, such as a new one, needs a token with no scopes.
_ROUTES = (
    # No scope opens these. Voiding needs a role, and an appointment would outlast the token.
    _Routes(r"bouts/[^/]+/void/|(tournaments|leagues)/[^/]+/(appoint|dismiss)/"),
    # Reading these starts something: a bout, or the work of a review.
    _Routes(r"queue/|bouts/[^/]+/review/", Scope.PLAY),
    _Routes(r"(bouts|lesson|campaign|daily)/", Scope.PLAY, (Scope.READ,)),
    _Routes(r"decks/", Scope.DECKS, (Scope.READ, Scope.PLAY, Scope.EVENTS)),
    _Routes(r"lab-runs/", Scope.DECKS, (Scope.READ,)),
    # The rest of an event or a league is kept from `read`, since it has the links that log its guests in.
    _Routes(r"tournaments/($|[^/]+/matches/)", Scope.EVENTS, (Scope.READ, Scope.PLAY)),
    _Routes(r"(tournaments|leagues)/", Scope.EVENTS),
    _Routes(r"(packs|copies|binders|wants|trades|printed-codes)/", Scope.COLLECT, (Scope.READ,)),
    _Routes(r"(feed|following|(fighters|organisations)/[^/]+/follow)/", Scope.COLLECT, (Scope.READ,)),
    _Routes(r"me/$|me/stream/|notifications/", None, tuple(Scope)),
)
_PATTERNS = [(re.compile(f"{API_ROOT}(?:{routes.start})"), routes) for routes in _ROUTES]


def scopes_for(path: str, *, is_read: bool) -> list[Scope]:
    """Return the scopes, any one of which lets a token act for its owner at this path."""
    routes = next((routes for pattern, routes in _PATTERNS if pattern.match(path)), _Routes(""))
    return [scope for scope in Scope if scope == routes.writer or (is_read and scope in routes.readers)]
