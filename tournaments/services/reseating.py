"""Changing who sits where in the Swiss round that has been published."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from itertools import chain, combinations, count

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from common.errors import Conflict, Refused
from tournaments import notifications
from tournaments.formats.event import derive, player_of, swiss_match
from tournaments.formats.match import Bracket, How, Match
from tournaments.models import EntryStatus, Phase, Tournament
from tournaments.services.access import entries_by_id, lock_to_organise, require_started
from tournaments.services.stored_matches import Draw


def has_open_round(event: Tournament) -> bool:
    """Say whether the event has a published Swiss round, and no cut after it."""
    return event.status == Phase.RUNNING and event.round > 0 and event.cut_without is None


def current_round(event: Tournament) -> list[Match]:
    rows = event.matches.filter(bracket=Bracket.SWISS, round=event.round).order_by("position")
    return [row.as_match() for row in rows]


def present_in(event: Tournament) -> set[int]:
    """Return the ids of the entries that have a place and have not dropped or been disqualified."""
    return set(event.entries.filter(status=EntryStatus.ENTERED).values_list("pk", flat=True))


def largest_table(event: Tournament) -> int:
    return event.adapter.game.seats[-1] if event.table_size > 2 else 2


@transaction.atomic
def seat(user: User, event_id: int, entry: int, opponent: int | None = None, confirm: str = "") -> None:
    """Give somebody who has no seat in the published Swiss round one with an opponent, or else a bye.

    The opponent has a bye, a walkover or no seat, or is at a table of several that has room.
    """
    event = lock_to_organise(user, event_id)
    require_started(event)
    if not has_open_round(event):
        raise Conflict(gettext("There is no published Swiss round to give a seat in."), code="wrong_step")
    tables, present = [match.entrants for match in current_round(event)], present_in(event)
    if any(entry in table for table in tables):
        raise _bad_pairings(gettext("%(name)s has a seat in this round already."), event, entry)
    if opponent and opponent not in present:
        raise _bad_pairings(gettext("%(name)s is not playing in the event."), event, opponent)
    joined = next((table for table in tables if opponent in table), [opponent] if opponent else [])
    others = [table for table in tables if table is not joined]
    reseat(user, event, [*others, [*(id for id in joined if id in present), entry]], confirm)


def swap(user: User, event: Tournament, first: int, second: int, confirm: str) -> None:
    """Have two entrants change seats in the published round."""
    tables, present = [match.entrants for match in current_round(event)], present_in(event)
    for id in (first, second):
        if id not in present or not any(id in table for table in tables):
            raise _bad_pairings(gettext("%(name)s has no seat in this round."), event, id)
    other = {first: second, second: first}
    swapped = [
        table if other.keys().isdisjoint(table) else [other.get(id, id) for id in table if id in present]
        for table in tables
    ]
    reseat(user, event, swapped, confirm)


def reseat(user: User, event: Tournament, tables: Sequence[Sequence[int]], confirm: str) -> None:
    """Make these the round's tables. Those that have been decided need not be given, and stay."""
    named = [id for table in tables for id in table]
    if len(set(named)) < len(named) or not all(1 <= len(table) <= largest_table(event) for table in tables):
        detail = gettext("Seat nobody twice, and from 1, for a bye, to %(most)d at a table.")
        raise Refused(detail % {"most": largest_table(event)}, code="bad_pairings")
    matches, given, seated = current_round(event), set(map(frozenset, tables)), set(named)
    freed = [each for each in matches if frozenset(each.entrants) not in given and _is_given_up(each, seated)]
    existing = {frozenset(match.entrants) for match in matches}
    new = sorted(
        (table for table in tables if frozenset(table) not in existing), key=lambda each: len(each) == 1
    )
    _check(event, freed, new)
    if not new:
        return
    draw = Draw(event)
    event.draft = None
    moved = [id for table in new for id in table]
    draw.consequences.effects += _repeat_warnings(draw, new)
    draw.consequences.tell_later(notifications.RESEATED, moved, round=event.round)
    by_key = dict(draw.stored)
    for match in freed:
        del by_key[match.key]
    positions = chain((match.position for match in freed), count(matches[-1].position + 1))
    for position, table in zip(positions, new, strict=False):
        match = swiss_match(event.round, position, table)
        by_key[match.key] = match
    draw.facts = replace(draw.facts, matches=by_key)
    draw.settle(user, "event.reseated", confirm, round=event.round, entries=moved)


def _is_given_up(match: Match, seated: Set[int]) -> bool:
    """Say whether a match that the new tables leave out is to be removed.

    A decided match stays unless it is a bye, or one of its entrants has been seated elsewhere.
    """
    is_decided = match.result is not None and match.result.how != How.BYE
    return not (is_decided and seated.isdisjoint(match.entrants))


def _check(event: Tournament, freed: Sequence[Match], new: Sequence[Sequence[int]]) -> None:
    present, moved = present_in(event), {id for table in new for id in table}
    for match in freed:
        if match.is_fought:
            who = min(moved.intersection(match.entrants))
            raise _bad_pairings(
                gettext("%(name)s has a result in this round. Reopen that match first."), event, who
            )
        if left_out := present.intersection(match.entrants) - moved:
            raise _bad_pairings(gettext("That leaves %(name)s with no seat."), event, min(left_out))
    if strangers := moved - present:
        raise _bad_pairings(gettext("%(name)s is not playing in the event."), event, min(strangers))


def _repeat_warnings(draw: Draw, tables: Sequence[Sequence[int]]) -> Iterable[str]:
    """Yield a sentence for each rematch and each second bye."""
    event = draw.event
    earlier = {key: match for key, match in draw.stored.items() if match.round < event.round}
    state = derive(event.plan, replace(draw.facts, matches=earlier))
    entries = entries_by_id(event, chain(*tables))
    for table in tables:
        if len(table) == 1 and player_of(state, table[0]).byes:
            yield gettext("%(name)s has had a bye before.") % {"name": entries[table[0]].name}
        for one, other in combinations(table, 2):
            if other in player_of(state, one).met:
                names = {"one": entries[one].name, "other": entries[other].name}
                yield gettext("%(one)s and %(other)s have met before.") % names


def _bad_pairings(sentence: str, event: Tournament, entry_id: int) -> Refused:
    """Return a refusal with the entry's name put into the sentence."""
    entry = entries_by_id(event, [entry_id]).get(entry_id)
    if entry is None:
        sentence = gettext("There is no entry %(name)s in this event.")
    return Refused(sentence % {"name": entry.name if entry else entry_id}, code="bad_pairings")
