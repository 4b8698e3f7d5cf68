"""Entering, reporting and correcting results."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from accounts.news.outbox import announce
from common import audit
from common.errors import Conflict, Forbidden, Refused
from games.text import listed
from tournaments import notifications
from tournaments.formats.best_of import bad_result, result_from_places, winner_by_judges
from tournaments.formats.match import ABSENT, How, Match, Result
from tournaments.models import BoutState, Entry, EntryStatus, Report, StoredMatch, Tournament
from tournaments.models.entry import ABSENT_STATUSES
from tournaments.models.match import result_from_json, result_to_json
from tournaments.services import access
from tournaments.services.counting import series_of
from tournaments.services.mid_round import MidRoundResults
from tournaments.services.stored_matches import Draw
from tournaments.services.voiding import PREVIEW

_REPORTS_TO_CONFIRM = 2


@transaction.atomic
def enter(
    user: User,
    event_id: int,
    match_id: int,
    version: int | None = None,
    confirm: str = "",
    drop: Sequence[int] = (),
    **score: Any,
) -> None:
    """Enter a result as an organiser. If the match has a different one already, this is a conflict."""
    event = access.lock_to_organise(user, event_id)
    row = _playable_match(event, match_id)
    result = _read_result(event, row.as_match(), score)
    if not set(drop) <= set(row.sides):
        raise bad_result(gettext("That entry is not in this match."))
    leaving = list(event.entries.filter(pk__in=drop, status=EntryStatus.ENTERED))
    # They are dropped before the result is stored, or an automatic event would pair them in its next round.
    for entry in leaving:
        event.entries.filter(pk=entry.pk).update(status=EntryStatus.DROPPED)
        audit.record(user, "event.dropped", event, entry=entry.pk)
    notifications.tell(notifications.TAKEN_OUT, event, leaving)
    if not _is_repeat(row, result):
        _require_unchanged(row, version)
        _record(user, "event.result", event, row, result, score.get("scorecards", []), confirm)
    elif leaving:
        Draw(event).settle(user, confirm=confirm)


@transaction.atomic
def report(user: User, event_id: int, match_id: int, version: int | None = None, **score: Any) -> None:
    """Report your own match at a table. Two reports that agree, with none against, confirm each other."""
    event = access.lock_to_change(event_id)
    row, entry = _playable_match(event, match_id), access.own_entry(event, user)
    if entry is None or entry.pk not in row.sides:
        raise Forbidden(gettext("You are not in this match."), code="not_in_match")
    if event.is_online:
        raise Refused(gettext("An online match gets its result from its bouts."), code="online")
    result = _read_result(event, row.as_match(), score)
    if _is_repeat(row, result):
        return
    _require_unchanged(row, version)
    row.reports.update_or_create(entry=entry, defaults={"result": result_to_json(result)})
    audit.record(user, "event.reported", event, match=row.key, sides=row.sides, **result_to_json(result))
    reports = list(row.reports.values_list("result", flat=True))
    row.disputed = any(each != reports[0] for each in reports)
    row.save(update_fields=["disputed"])
    if row.disputed:
        notifications.tell_organisers(
            notifications.REPORTS_DISAGREE, event, **notifications.about_match(row, row.pk)
        )
    elif len(reports) >= _REPORTS_TO_CONFIRM:
        _record(None, "event.result", event, row, result)
    event.save_change()


@transaction.atomic
def correct(
    user: User, event_id: int, match_id: int, version: int | None = None, confirm: str = "", **score: Any
) -> None:
    """Replace a result. Matches that depended on the old one are voided, once you confirm."""
    event, row = _lock_decided_match(user, event_id, match_id, version)
    result = _read_result(event, row.as_match(), score)
    _record(user, "event.corrected", event, row, result, score.get("scorecards", []), confirm)


@transaction.atomic
def reopen(user: User, event_id: int, match_id: int, version: int | None = None, confirm: str = "") -> None:
    """Remove a result, so that the match is played again. What depended on it is voided, once you confirm."""
    event, row = _lock_decided_match(user, event_id, match_id, version)
    if row.result and row.result["how"] == How.WALKOVER:
        names = [entry.name for entry in access.entries_by_id(event, row.sides).values() if entry.is_absent]
        detail = gettext("There is nobody to play. Reinstate %(names)s first.")
        raise Conflict(detail % {"names": listed(names) if names else ""}, code="walkover")
    _record(user, "event.reopened", event, row, None, confirm=confirm)


def _record(
    user: User | None,
    action: str,
    event: Tournament,
    row: StoredMatch,
    result: Result | None,
    scorecards: Sequence[Mapping[str, Any]] = (),
    confirm: str = "",
) -> None:
    logged: dict[str, Any] = {"match": row.key, "sides": row.sides, "was": row.result}
    logged |= result_to_json(result) if result else {}
    has_live_bout = row.bouts.filter(state=BoutState.OPEN).exists()
    needs_no_consent = confirm != PREVIEW and not has_live_bout
    if result and needs_no_consent and (mid_round := MidRoundResults.of(event, {row: result})):
        audit.record(user, action, event, voided=[], **logged)
        mid_round.store()
    else:
        draw = Draw(event)
        draw.record(row.key, result)
        if confirm and has_live_bout:
            draw.consequences.effects.append(gettext("The live bout in this match stops, and is void."))
        draw.settle(user, action, confirm, **logged)
    if scorecards:
        event.matches.filter(pk=row.pk).update(scorecards=scorecards)
    players = access.entries_by_id(event, row.sides).values() if user and (row.disputed or row.result) else []
    news = notifications.RULED if result else notifications.MATCH_REOPENED
    notifications.tell(news, event, players, **notifications.about_match(row, row.pk))


def uphold_reports(draw: Draw, leaver: Entry) -> None:
    """Record what has been reported, and not disputed, in matches that this absence would make walkovers.

    Somebody who is disqualified gets no win or draw on their own word alone.
    """
    event, is_barred = draw.event, leaver.pk in draw.facts.disqualified
    reports = Report.objects.filter(match__tournament=event, match__disputed=False).select_related("match")
    for report in {each.match_id: each for each in reports}.values():
        row, result = report.match, result_from_json(report.result)
        if leaver.pk not in row.sides or len(set(row.sides) - draw.facts.absent) > 1:
            continue
        if is_barred and report.entry_id == leaver.pk and result.places[row.sides.index(leaver.pk)] == 1:
            continue
        draw.record(row.key, result)
        audit.record(None, "event.result", event, match=row.key, sides=row.sides, **report.result)
        others = access.entries_by_id(event, set(row.sides) - {report.entry_id}).values()
        readers = [*(entry.user_id for entry in others), *event.organisers.values_list("pk", flat=True)]
        announce(notifications.REPORT_UPHELD, event, readers, **notifications.about_match(row, row.pk))


def _playable_match(event: Tournament, match_id: int) -> StoredMatch:
    """Return the match, refusing a bye and a match whose players are not known yet."""
    row = access.match_in(event, match_id)
    if None in row.sides:
        raise Conflict(gettext("It is not known yet who plays in this match."), code="not_ready")
    if not all(row.sides):
        raise Conflict(gettext("A bye has no result to enter."), code="bye")
    return row


def _lock_decided_match(
    user: User, event_id: int, match_id: int, version: int | None
) -> tuple[Tournament, StoredMatch]:
    event = access.lock_to_organise(user, event_id)
    row = _playable_match(event, match_id)
    _require_unchanged(row, version)
    if row.result is None:
        raise Conflict(gettext("This match has no result yet."), code="no_result")
    return event, row


def _is_repeat(row: StoredMatch, result: Result) -> bool:
    """Say whether the match already has this result. If it has a different one, raise a conflict."""
    if row.result not in (None, result_to_json(result)):
        raise Conflict(
            gettext("This match has a different result already. An organiser can correct it."), code="decided"
        )
    return row.result is not None


def _require_unchanged(row: StoredMatch, version: int | None) -> None:
    if version not in (None, row.version):
        raise Conflict(
            gettext("This match has changed since you looked at it. Nothing was saved."), code="stale_match"
        )


def _read_result(event: Tournament, match: Match, score: Mapping[str, Any]) -> Result:
    """Return the result that a request's winner, score, places, absences or judges' cards give."""
    if not {*score.get("absent", []), score.get("winner")} <= {*match.sides, None}:
        raise bad_result(gettext("That entry is not in this match."))
    _check_cards(event, match, score.get("scorecards", []))
    if len(match.sides) > 2:
        return _read_table(event, match, score)
    if absent := score.get("absent"):
        if score.get("winner") in absent:
            raise bad_result(gettext("The winner cannot be absent."))
        return result_from_places([ABSENT if id in absent else 1 for id in match.sides])
    return _read_score(event, match, score)


def _read_score(event: Tournament, match: Match, score: Mapping[str, Any]) -> Result:
    series, draws = series_of(event, match), score.get("draws", 0)
    side = match.sides.index(score["winner"]) if "winner" in score else None
    if "wins" in score or (draws and side is None):
        result = series.result(score.get("wins", (0, 0)), draws)
        if side is not None and result.places[1 - side] != 2:
            raise bad_result(gettext("The score and the winner disagree."))
        return result
    if side is None and score.get("scorecards") and event.best_of == 1:
        side = winner_by_judges((card["judge"], card["red"], card["blue"]) for card in score["scorecards"])
        if side is None:
            return series.result((0, 0), 1)
    if side is None:
        raise bad_result(gettext("Give the winner, the score, or who was absent."))
    if event.best_of == 1:
        return series.result((1 - side, side), draws)
    return Result((1 + side, 2 - side), How.PLAYED)


def _read_table(event: Tournament, match: Match, score: Mapping[str, Any]) -> Result:
    absent = set(score.get("absent", []))
    places = score.get("places", [])
    if not places:
        absent.update(event.entries.filter(status__in=ABSENT_STATUSES).values_list("pk", flat=True))
        places = [1] * len(match.sides) if len(set(match.sides) - absent) < 2 else []
    if len(places) != len(match.sides):
        detail = gettext("Give a place for each of the %(count)d at this table, with 0 for the absent.")
        raise bad_result(detail % {"count": len(match.sides)})
    return result_from_places(
        [ABSENT if id in absent else place for id, place in zip(match.sides, places, strict=True)]
    )


def _check_cards(event: Tournament, match: Match, cards: Sequence[Mapping[str, Any]]) -> None:
    judges = event.adapter.game.judges
    if not cards:
        return
    if not judges or len(match.sides) > 2:
        raise bad_result(gettext("%(game)s has no judges.") % {"game": event.adapter.game.name})
    scored = sorted((card["judge"], card["round"]) for card in cards)
    rounds = range(1, max(card["round"] for card in cards) + 1)
    if scored != sorted((judge, round) for judge in judges for round in rounds):
        detail = gettext("Each judge (%(judges)s) scores each round that was fought, once.")
        raise bad_result(detail % {"judges": ", ".join(judges)})
