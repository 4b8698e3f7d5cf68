"""The kinds of news about a league. Most notify nobody, and are there for its organisers' webhooks."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.news.kinds import Kind, Story, Subjects
from accounts.news.outbox import announce
from tournaments.models import League, Tournament


def _words(story: Story[League]) -> dict[str, object]:
    event = story.facts.get("event")
    return {"league": story.subject.name, "event": event.name if event else gettext("An event")}


def _event_page(story: Story[League]) -> str:
    return str((story.facts["event"] or story.subject).get_absolute_url())


LEAGUES = Subjects(
    League.objects.only("name"),
    page=lambda story: story.subject.get_absolute_url(),
    gone=_("This was about a league that has since been removed."),
    words=_words,
    related={"event": Tournament.objects.only("name")},
)

APPOINTED = Kind("league.appointed", LEAGUES, _("%(league)s: you are now one of its organisers."))
NIGHT_ADDED = Kind("league.night_added", LEAGUES, _("%(league)s has a new night: %(event)s."), _event_page)
TABLE_CHANGED = Kind("league.table_changed", LEAGUES, _("%(league)s: the table has been updated."))
FINAL_SEEDED = Kind("league.final_seeded", LEAGUES, _("%(league)s has its final: %(event)s."), _event_page)


def table_changed(league: League, event: Tournament | None = None) -> None:
    """Announce that the table may read differently, and which night caused that, if one did."""
    announce(TABLE_CHANGED, league, [], event=event.pk if event else None)
