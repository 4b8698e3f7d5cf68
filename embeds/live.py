"""The embeds that follow their subject. Each is a feed, which draws a change once for all its viewers."""

import time
from abc import abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

from django.db.models import Sum
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from bouts.games.hosted import ADAPTERS
from bouts.live.notices import full_commentary
from bouts.models import Bout, Status
from bouts.presenters import billing, result_line
from bouts.services.access import Viewpoint, bout_to_show
from common.errors import Refused
from common.push.feeds import RELOAD, Feed, Position, Update, html_message
from common.push.responses import whole_number
from tournaments import presenters
from tournaments.formats.match import Bracket
from tournaments.leagues.access import league_to_show
from tournaments.leagues.season import Season
from tournaments.models import League, Tournament
from tournaments.services.access import event_to_show
from tournaments.views.public import bracket_context

MOST_ROWS = 100
# A game's last line of commentary is followed by a few events that have none.
_LATEST_EVENTS = 20
_NOT_LIVE: Mapping[str, StrOrPromise] = {
    Status.WAITING: gettext_lazy("Starting soon"),
    Status.FINISHED: gettext_lazy("Result"),
    Status.CANCELLED: gettext_lazy("Cancelled"),
}


class Subject(NamedTuple):
    """What an embed is of: its name, its page on the site, and the context of the embed's template."""

    title: str
    page: str
    context: dict[str, Any]


@dataclass(frozen=True)
class LiveEmbed(Feed):
    """One embed of one thing, as a visitor may see it."""

    options: tuple[tuple[str, int], ...] = ()

    name: ClassVar[str]
    """The name of its routes and of its template."""
    label: ClassVar[StrOrPromise]
    option_names: ClassVar[tuple[str, ...]] = ()
    height: ClassVar[int] = 480
    """The frame's height in pixels, in the code to copy."""

    @classmethod
    def asked_for(cls, key: int, query: Mapping[str, Any]) -> Self:
        """Return the embed with the options in a query, each of which is a small number."""
        options = []
        for name in filter(query.get, cls.option_names):
            number = whole_number(query[name])
            if not number or number > MOST_ROWS:
                detail = _("In this address, “%(option)s” must be a whole number from 1 to %(most)d.")
                raise Refused.about(name, detail % {"option": name, "most": MOST_ROWS})
            options.append((name, number))
        return cls(key, tuple(options))

    @abstractmethod
    def subject(self) -> Subject:
        """Load what the embed shows, or raise `Refused`."""

    def version(self) -> Hashable:
        return self.versions([self.key]).get(self.key)

    def drawn(self, version: Hashable) -> dict[str, Any]:
        """Return the context of the frame. Read `version` first, so that no change falls between the two."""
        subject = self.subject()
        query = {**dict(self.options), "lang": get_language(), "version": str(version)}
        stream = reverse(f"embeds:{self.name}_stream", args=[self.key], query=query)
        context = {"name": self.name, "title": subject.title, "page": subject.page, "stream": stream}
        return context | {"contents": render_to_string(f"embeds/{self.name}.html", context | subject.context)}

    def draw(self, position: Position) -> Update | None:
        version = self.version()
        if version is None:
            return Update(Position(), RELOAD, is_last=True)
        if version == position.version:
            return None
        return Update(Position(version), html_message(self.drawn(version)["contents"], version))


class _OfEvent(LiveEmbed):
    kind = "tournament"
    check_seconds = 2

    @classmethod
    def versions(cls, keys: Sequence[int]) -> dict[int, int]:
        return Tournament.versions(keys)


class EventBracket(_OfEvent):
    name, label = "bracket", gettext_lazy("Bracket")
    option_names = tuple(
        f"{each.value}{suffix}"
        for each in (Bracket.MAIN, Bracket.UPPER, Bracket.LOWER)
        for suffix in ("", "_part")
    )

    def subject(self) -> Subject:
        event = event_to_show(self.key)
        context = bracket_context(event, {name: str(number) for name, number in self.options})
        return Subject(
            event.name, reverse("tournaments:bracket", args=[self.key]), {"event": event, **context}
        )


class EventStandings(_OfEvent):
    name, label = "standings", gettext_lazy("Standings")
    option_names = ("top",)

    def subject(self) -> Subject:
        event = event_to_show(self.key)
        top = event.ranking[: dict(self.options).get("top", MOST_ROWS)]
        context = {"event": event, "leaders": presenters.shown_standings(event, top)}
        return Subject(event.name, reverse("tournaments:standings", args=[self.key]), context)


class LeagueTable(LiveEmbed):
    name, label = "league", gettext_lazy("Standings")
    option_names = ("top",)
    kind = "league"

    @classmethod
    def versions(cls, keys: Sequence[int]) -> dict[int, int]:
        """Return a number that rises with the league's events, and each minute to catch other changes."""
        leagues = League.objects.filter(pk__in=keys).annotate(changes=Sum("events__version", default=0))
        return {pk: changes + int(time.time() // 60) for pk, changes in leagues.values_list("pk", "changes")}

    def subject(self) -> Subject:
        league = league_to_show(self.key)
        rows = Season(league).rows[: dict(self.options).get("top", MOST_ROWS)]
        return Subject(league.name, league.get_absolute_url(), {"rows": rows})


class BoutOverlay(LiveEmbed):
    name, label = "overlay", gettext_lazy("Overlay")
    height = 220
    kind = "bout"
    check_seconds = 1

    @property
    def pause_seconds(self) -> float:
        return 0.2

    @classmethod
    def versions(cls, keys: Sequence[int]) -> dict[int, int]:
        return Bout.versions(keys)

    def subject(self) -> Subject:
        bout = bout_to_show(self.key)
        viewpoint, screen = Viewpoint(bout, None), ADAPTERS[bout.game].screen
        viewpoint.require_access()
        scoreline = screen.scoreline(viewpoint) if bout.has_table else None
        moment = str(_NOT_LIVE.get(bout.status) or (scoreline.moment if scoreline else ""))
        context = {
            "moment": moment,
            "sides": [(seat, scoreline and scoreline.seats[seat.number]) for seat in viewpoint.seats],
            "line": _latest_line(viewpoint, moment),
            "is_over": bout.status in (Status.FINISHED, Status.CANCELLED),
        }
        return Subject(billing(viewpoint.seats), bout.get_absolute_url(), context)


def _latest_line(viewpoint: Viewpoint, moment: str) -> str:
    """Return the result, or the last line of commentary that says more than which moment it is."""
    bout = viewpoint.bout
    if bout.status != Status.LIVE:
        return result_line(bout) if bout.status == Status.FINISHED else ""
    after = max(0, bout.event_count - _LATEST_EVENTS)
    lines = full_commentary(viewpoint, viewpoint.numbered_events(after), after)
    return next((line for line in reversed(lines) if line.rstrip(".") != moment), "")
