"""The worker's side of an online event: counting the bouts that have ended, and starting the next."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from bouts.models import Bout, Cancellation, Seat, Status
from bouts.services import event_bouts
from common import audit
from common.errors import Refused
from games.dice import Dice
from tournaments import notifications
from tournaments.formats.best_of import Series, result_from_places
from tournaments.formats.cut_seeding import CutRule
from tournaments.formats.match import ABSENT, Match, Result
from tournaments.models import BoutState, Entry, MatchBout, Mode, Phase, StoredMatch, Tournament
from tournaments.models.match import result_to_json
from tournaments.services.access import entries_by_id, lock_event
from tournaments.services.stored_matches import Draw
from tournaments.services.top_cut import places_in_cut

# Starting bouts holds the lock, which on SQLite holds up every other writer.
BOUTS_A_TRANSACTION = 16


def ended_bouts() -> QuerySet[MatchBout]:
    """Return the event bouts that have ended and have not been counted yet."""
    return MatchBout.objects.filter(
        state=BoutState.OPEN, bout__status__in=[Status.FINISHED, Status.CANCELLED]
    )


def matches_owed_a_bout() -> QuerySet[StoredMatch]:
    has_one = Exists(MatchBout.objects.filter(match=OuterRef("pk"), state=BoutState.OPEN))
    online = StoredMatch.objects.filter(tournament__mode=Mode.ONLINE, tournament__status=Phase.RUNNING)
    return online.filter(~has_one, ready=True)


@transaction.atomic
def advance(event_id: int) -> bool:
    """Count the event's ended bouts and start those that are due. Return whether more may be waiting."""
    event = lock_event(event_id)
    count_ended(event)
    started = 0
    for row in matches_owed_a_bout().filter(tournament=event).order_by("id"):
        if started == BOUTS_A_TRANSACTION:
            break
        started += _try_to_start(event, row)
    if started:
        event.save_change()
    return started == BOUTS_A_TRANSACTION


def series_of(event: Tournament, match: Match) -> Series:
    """Return the best-of rules for this match, which say who its higher seed is."""
    seeds = dict(event.entries.filter(pk__in=match.entrants).values_list("id", "seed"))
    if match.is_knockout and event.cut_rule != CutRule.FIRST_ROUND:
        seeds |= places_in_cut(event)
    red, blue = (seeds[id] or 0 for id in match.entrants[:2])
    return Series(event.best_of, match.is_knockout, higher_seed=int(blue < red))


def count_ended(event: Tournament) -> None:
    """Count the bouts that have ended, and record the results of the matches that they decide."""
    # A stuck bout is nobody's fault, so it counts for nothing, and its match is owed another.
    ended_bouts().filter(tournament=event, bout__cancellation=Cancellation.STUCK).update(state=BoutState.VOID)
    ended = list(ended_bouts().filter(tournament=event).select_related("match"))
    if not ended:
        return
    event.bouts.filter(pk__in=[link.pk for link in ended]).update(state=BoutState.COUNTED)
    draw = Draw(event)
    for link in ended:
        if link.match and (result := _result_so_far(event, link.match)):
            draw.record(link.match.key, result)
            audit.record(
                None,
                "event.result",
                event,
                match=link.match.key,
                sides=link.match.sides,
                **result_to_json(result),
            )
    draw.settle()


def _result_so_far(event: Tournament, row: StoredMatch) -> Result | None:
    """Return the result that the match's counted bouts give, or None if it needs another bout."""
    match = row.as_match()
    # A table plays on when one of its players is dropped or disqualified.
    present = [id for id, entry in entries_by_id(event, match.sides).items() if not entry.is_absent]
    bouts = []
    for link in row.bouts.filter(state=BoutState.COUNTED).select_related("bout"):
        place_of = dict(zip(link.seated, event_bouts.places(link.bout), strict=True))
        bouts.append([(id in present and place_of.get(id)) or ABSENT for id in match.entrants])
    # A player whom the clock puts out counts as absent, and loses the whole match.
    if len(match.sides) > 2 or ABSENT in bouts[-1]:
        return result_from_places(bouts[-1])
    wins = [sum(red < blue for red, blue in bouts), sum(blue < red for red, blue in bouts)]
    draws = len(bouts) - sum(wins)
    series = series_of(event, match)
    return series.result(wins, draws) if series.is_over(wins, draws) else None


def _try_to_start(event: Tournament, row: StoredMatch) -> bool:
    """Start the match's next bout and return True, or else tell the organisers why it cannot start."""
    try:
        _start(event, row)
    except Refused as error:
        problem = f"A bout cannot start until its players have entered legal line-ups. {error.detail}"
        if problem != event.problem:
            event.save_change(problem=problem)
            notifications.tell_organisers(notifications.HELD_UP, event)
        return False
    return True


@transaction.atomic
def _start(event: Tournament, row: StoredMatch) -> None:
    by_id = event.entries.select_related("user").in_bulk(row.sides)
    entries = [by_id[id] for id in row.sides if not by_id[id].is_absent]
    fought = row.bouts.filter(state=BoutState.COUNTED).count()
    if fought % 2:
        entries.reverse()
    bout = Bout(
        game=event.game,
        rules_version=event.rules_version,
        terms=event.adapter.final_terms(event.terms) if row.is_final else event.terms,
        clock_seconds=event.clock_seconds,
        rated=event.rated,
        event_path=event.get_absolute_url(),
        sealed=not event.lists_open,
    )
    event_bouts.start(
        bout, [Seat(user=each.user, bot=each.bot, lineup=_lineup(event, each)) for each in entries]
    )
    MatchBout.objects.create(tournament=event, match=row, bout=bout, seated=[each.pk for each in entries])
    match = notifications.about_match(row, row.pk)
    notifications.tell(notifications.BOUT_BEGUN, event, entries, **match, bout=bout.pk, number=fought + 1)


def _lineup(event: Tournament, entry: Entry) -> object:
    """Return the entry's line-up. A bot, or somebody who entered none, gets the default and keeps it."""
    if entry.lineup is None:
        dice = Dice(event.salt, "lineup", entry.pk)
        entry.lineup = event.adapter.event_lineup(entry.user, {}, event.terms, dice).data
        entry.save(update_fields=["lineup"])
    return entry.lineup
