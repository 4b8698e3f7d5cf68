"""Checking that an event's stored matches and standings follow from its seeds and results."""

from collections.abc import Iterator

from tournaments.formats.plan import Format
from tournaments.models import Tournament
from tournaments.models.entry import FIELD_STATUSES
from tournaments.services.stored_matches import Draw
from tournaments.services.stored_scores import scores_in


def problems(event: Tournament) -> Iterator[str]:
    """Yield a sentence for each difference between what is stored and what a fresh derivation gives."""
    if not event.is_drawn:
        return
    if event.league:
        people = event.entries.filter(status__in=FIELD_STATUSES, bot="")
        for entry in people.exclude(user__in=event.league.members.values("user")).only("pk", "tournament"):
            yield f"Event {event.pk}: entry {entry.pk} is not on the roster of its league."
    draw = Draw(event)
    state = draw.state()
    derived = {match.key: match for match in state.matches}
    for key in sorted(derived.keys() | draw.stored.keys()):
        if derived.get(key) != draw.stored.get(key):
            yield f"Event {event.pk}: match {key} does not follow from the seeds and results."
    if event.ranking != state.standings:
        yield f"Event {event.pk}: the standings do not follow from the results."
    stored, tallies = scores_in(event) if event.format == Format.SWISS else {}, state.scoreboard.tallies
    for entrant in sorted(stored.keys() & tallies.keys()):
        if stored[entrant] != tallies[entrant].scores:
            yield f"Event {event.pk}: the scores of entry {entrant} do not follow from the results."
    if event.step != state.step:
        yield f"Event {event.pk}: it is marked “{event.step}”, where its results say “{state.step}”."
