"""The kinds of news about a league. Most notify nobody, and are there for its organisers' webhooks."""

from django.utils.translation import gettext_lazy as _

from accounts.news.kinds import Kind, QuietKind, Subjects
from accounts.news.outbox import announce_quietly
from tournaments.models import League, Tournament

_LEAGUES = Subjects(
    League.objects.only("name"),
    page=lambda story: story.subject.get_absolute_url(),
    gone=_("This was about a league that has since been removed."),
    words=lambda story: {"league": story.subject.name},
)

APPOINTED = Kind("league.appointed", _LEAGUES, _("%(league)s: you are now one of its organisers."))
NIGHT_ADDED = QuietKind("league.night_added")
TABLE_CHANGED = QuietKind("league.table_changed")
FINAL_SEEDED = QuietKind("league.final_seeded")


def event_added(league: League, event: Tournament) -> None:
    announce_quietly(FINAL_SEEDED if event.is_league_final else NIGHT_ADDED, [(league, {"event": event.pk})])


def table_changed(league: League, event: Tournament | None = None) -> None:
    """Announce that the table may read differently, and which night caused that, if one did."""
    announce_quietly(TABLE_CHANGED, [(league, {"event": event.pk if event else None})])
