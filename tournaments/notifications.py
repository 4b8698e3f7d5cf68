"""The kinds of news about an event, and the telling of its entrants and organisers."""

from collections.abc import Iterable, Mapping

from django.urls import reverse
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.news.kinds import Kind, MailTopic, QuietKind, Story, Subjects
from accounts.news.outbox import Fact, Item, announce, announce_all, announce_quietly
from tournaments.formats.match import QUALIFYING, Bracket, Match
from tournaments.formats.titles import title_in_words
from tournaments.models import Entry, StoredMatch, Tournament
from tournaments.reports.problems import problem_in_words

EventNews = Kind[Tournament]


def _words(story: Story[Tournament]) -> dict[str, object]:
    event, facts = story.subject, story.facts
    words: dict[str, object] = {"event": event.name, "problem": problem_in_words(event.problem)}
    if "bracket" in facts:
        title = title_in_words(facts["match"].title) if facts["match"] else _title_of_removed_match(story)
        numbered = gettext("%(title)s, match %(position)d") % {"title": title, "position": facts["position"]}
        words |= {"title": title, "match": numbered.lower()}
    return words


def _title_of_removed_match(story: Story[Tournament]) -> str:
    bracket = Bracket(story.facts["bracket"])
    return (
        pgettext("tournament", "Round %(round)s") % story.facts
        if bracket in QUALIFYING
        else str(bracket.label)
    )


def _match_page(story: Story[Tournament]) -> str:
    return str((story.facts["match"] or story.subject).get_absolute_url())


def _desk(story: Story[Tournament]) -> str:
    return reverse("tournaments:desk", args=[story.subject.pk])


def _is_still_to_play(story: Story[Tournament]) -> bool:
    return bool(story.facts["match"] and story.facts["match"].ready)


def _problem(story: Story[Tournament]) -> str:
    event = story.subject
    if event.problem and any(user.pk == story.reader_id for user in event.organisers.all()):
        return "%(event)s: %(problem)s"
    return gettext("%(event)s: it was held up, and needed an organiser.")


def _bout_begun(story: Story[Tournament]) -> str:
    if story.facts["number"] == 1:
        return gettext("%(event)s: %(title)s. Your bout has begun.")
    return gettext("%(event)s: %(title)s. Bout %(number)d of your match has begun.")


_EVENTS = Subjects(
    Tournament.objects.only("name", "problem").prefetch_related("organisers"),
    page=lambda story: story.subject.get_absolute_url(),
    gone=_("This was about an event that has since been removed."),
    words=_words,
    related={"match": StoredMatch.objects.only("tournament", "title", "ready")},
)

# Entries
INVITED = Kind("event.invited", _EVENTS, _("%(event)s: you are invited."))
ADMITTED = Kind("event.admitted", _EVENTS, _("%(event)s: you have a place."))
MOVED_UP = Kind("event.moved_up", _EVENTS, _("%(event)s: a place came free, and it is yours."))
TAKEN_OUT = Kind("event.taken_out", _EVENTS, _("%(event)s: the organiser has taken you out of it."))
DISQUALIFIED = Kind("event.disqualified", _EVENTS, _("%(event)s: you have been disqualified."))
TERMS_CHANGED = Kind(
    "event.terms_changed",
    _EVENTS,
    _("%(event)s: the terms have changed, so please enter your line-up again."),
)
CHECK_IN_OPENED = Kind(
    "event.check_in_opened", _EVENTS, _("%(event)s: check-in is open. Check in to keep your place.")
)
CHECK_IN_MISSED = Kind(
    "event.check_in_missed",
    _EVENTS,
    _("%(event)s: it started before you checked in. Ask the organiser for a late entry."),
)

# Play
CALLED_TO_TABLE = Kind(
    "event.called_to_table",
    _EVENTS,
    _("%(event)s: %(title)s is at table %(table)d."),
    mail=MailTopic.MATCH,
    is_current=_is_still_to_play,
)
BOUT_BEGUN = Kind(
    "event.bout_begun",
    _EVENTS,
    _bout_begun,
    page=lambda story: reverse("bouts:bout", args=[story.facts["bout"]]),
    mail=MailTopic.MATCH,
    is_current=_is_still_to_play,
)
WALKOVER = Kind("event.walkover", _EVENTS, _("%(event)s: you win your match (%(title)s) by walkover."))
REPORT_UPHELD = Kind(
    "event.report_upheld",
    _EVENTS,
    _(
        "%(event)s: a player has left, so %(match)s stands as it was reported. If that is wrong, an "
        "organiser can correct it."
    ),
    page=_match_page,
    once_while_unread=True,
)
FINISHED = Kind("event.finished", _EVENTS, _("%(event)s: the final standings are in."))
CANCELLED = Kind("event.cancelled", _EVENTS, _("%(event)s: it has been cancelled."))

# Rulings
RULED = Kind("event.ruled", _EVENTS, _("%(event)s: the organiser has ruled on %(match)s."), page=_match_page)
MATCH_REOPENED = Kind(
    "event.match_reopened", _EVENTS, _("%(event)s: the organiser has reopened %(match)s."), page=_match_page
)
MATCH_VOIDED = Kind(
    "event.match_voided", _EVENTS, _("%(event)s: after a ruling, your match (%(title)s) is void.")
)
RESEATED = Kind("event.reseated", _EVENTS, _("%(event)s: your seat in round %(round)d has changed."))
ENTERED_CUT = Kind("event.entered_cut", _EVENTS, _("%(event)s: after a ruling, you are in the top cut."))
LEFT_CUT = Kind("event.left_cut", _EVENTS, _("%(event)s: after a ruling, you are no longer in the top cut."))
PLACE_CHANGED = Kind(
    "event.place_changed", _EVENTS, _("%(event)s: after a ruling, your final place is %(place)d.")
)
RESUMED = Kind(
    "event.resumed", _EVENTS, _("%(event)s: it is under way again, and its places are no longer final.")
)
CUT_TAKEN_BACK = Kind("event.cut_taken_back", _EVENTS, _("%(event)s: the cut has been taken back."))
START_TAKEN_BACK = Kind(
    "event.start_taken_back", _EVENTS, _("%(event)s: the start was taken back, and it is back at sign-up.")
)

# For organisers
APPOINTED = Kind("event.appointed", _EVENTS, _("%(event)s: you are now one of its organisers."))
HELD_UP = Kind("event.held_up", _EVENTS, _problem, page=_desk, once_while_unread=True)
LATE_ENTRY_ASKED = Kind(
    "event.late_entry_asked",
    _EVENTS,
    _("%(event)s: somebody asks for a late entry."),
    page=_desk,
    once_while_unread=True,
)
ROUND_OVER = Kind(
    "event.round_over",
    _EVENTS,
    _("%(event)s: the round is over, and the event waits for you."),
    page=_desk,
    once_while_unread=True,
)
DRAFT_DISCARDED = Kind(
    "event.draft_discarded",
    _EVENTS,
    _("%(event)s: a ruling discarded the draft of round %(round)d."),
    page=_desk,
    once_while_unread=True,
)
REPORTS_DISAGREE = Kind(
    "event.reports_disagree",
    _EVENTS,
    _("%(event)s: the reports disagree in %(match)s."),
    page=_match_page,
    once_while_unread=True,
)

# For webhooks alone
STARTED = QuietKind("event.started")
ROUND_PAIRED = QuietKind("event.round_paired")
MATCH_DECIDED = QuietKind("event.match_decided")


def announce_progress(event: Tournament, rounds_paired: int) -> None:
    """Announce an event's start and any new Swiss round, while its row is still as it was before them."""
    if event.is_ahead:
        announce_quietly(STARTED, [(event, {})])
    if rounds_paired > event.round:
        announce_quietly(ROUND_PAIRED, [(event, {"round": rounds_paired})])


def announce_results(event: Tournament, match_ids: Iterable[int]) -> None:
    announce_quietly(MATCH_DECIDED, ((event, {"match": pk}) for pk in match_ids))


def about_match(match: Match | StoredMatch, match_id: int | None) -> dict[str, Fact]:
    """Return the facts that identify a match, even after a ruling has removed its row."""
    return {"match": match_id, "bracket": match.bracket, "round": match.round, "position": match.position}


def tell_each(
    event: Tournament, news: Iterable[tuple[EventNews, Iterable[Entry], Mapping[str, Fact]]]
) -> None:
    """Give each group of entrants its own news. A group with nobody in it but bots gets none."""
    announce_all(
        Item(kind, event, readers, facts)
        for kind, entries, facts in news
        if (readers := [entry.user_id for entry in entries if entry.user_id])
    )


def tell(kind: EventNews, event: Tournament, entries: Iterable[Entry], /, **facts: Fact) -> None:
    """Give all of these entrants the same news."""
    tell_each(event, [(kind, entries, facts)])


def tell_of_end(kind: EventNews, event: Tournament, entries: Iterable[Entry]) -> None:
    """Tell entrants that the event is over. For webhooks, that is written even if none has an account."""
    announce(kind, event, [entry.user_id for entry in entries])


def tell_organisers(kind: EventNews, event: Tournament, but: User | None = None, /, **facts: Fact) -> None:
    announce(kind, event, [user.pk for user in event.organisers.all() if user != but], **facts)
