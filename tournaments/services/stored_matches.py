"""Storing an event's matches and standings, by deriving them afresh and writing what differs.

`mid_round` is a short cut for the commonest change.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import translation

from accounts.models import User
from bouts.models import Bout
from bouts.services import event_bouts
from common import audit
from common.background import run_aside_promptly
from common.errors import Refused
from common.models import AuditEntry
from tournaments import notifications
from tournaments.formats.cut_seeding import CutRule
from tournaments.formats.event import (
    EventState,
    Facts,
    Step,
    derive,
    next_round,
    pairing_of,
    repair_draft,
    with_round,
)
from tournaments.formats.match import ABSENT, Bracket, How, Match, Result
from tournaments.formats.plan import Format
from tournaments.formats.swiss_pairing import Tables
from tournaments.leagues.notifications import table_changed
from tournaments.models import BoutState, EntryStatus, ListsShown, Phase, Report, StoredMatch, Tournament
from tournaments.models.entry import ABSENT_STATUSES, FIELD_STATUSES
from tournaments.models.match import MATCH_COLUMNS, columns_of, match_from
from tournaments.services import voiding
from tournaments.services.access import entries_by_id, entries_of
from tournaments.services.clubs import clubs_to_separate
from tournaments.services.consequences import Consequences
from tournaments.services.stored_scores import store_changed_scores
from tournaments.signals import event_changed

_MOST_PAIRED_IN_PLACE = 256


class Draw:
    """The stored matches of an event that has started, and the way to change them.

    While holding the event's lock, change its `facts`, directly or through a method, and then call `settle`.
    """

    def __init__(self, event: Tournament) -> None:
        self.event = event
        rows = list(event.matches.order_by("id").values("id", "table", *MATCH_COLUMNS))
        self.ids: dict[str, int] = {row["key"]: row["id"] for row in rows}
        self.stored = {row["key"]: match_from(dict(row)) for row in rows}
        self._tables: dict[str, int | None] = {row["key"]: row["table"] for row in rows}
        self._recorded: set[str] = set()
        self._derived: list[tuple[Facts, EventState]] = []
        self._paired: tuple[EventState, Tables] | None = None
        self._had_draft = event.draft is not None
        self.consequences = Consequences(event)
        field = dict(
            event.entries.filter(status__in=FIELD_STATUSES).order_by("seed").values_list("id", "status")
        )
        self.facts = Facts(
            seeds=list(field),
            matches=self.stored,
            absent=frozenset(id for id in field if field[id] in ABSENT_STATUSES),
            disqualified=frozenset(id for id in field if field[id] == EntryStatus.DISQUALIFIED),
            cut_without=None if event.cut_without is None else frozenset(event.cut_without),
            cut_rule=CutRule(event.cut_rule),
            clubs=clubs_to_separate(event) if event.format == Format.SWISS and not event.round else {},
        )

    def state(self) -> EventState:
        """Return the matches and standings that follow from the facts as they are now."""
        return self._state_of(self.facts)

    def look_ahead(self) -> None:
        """Do the slow part of `settle` now, which needs no lock: deriving, and pairing the next round."""
        self._forfeit_missed_rounds()
        event, state = self.event, self.state()
        if event.runs_itself and state.step == Step.PAIR and event.draft is None:
            facts = replace(self.facts, matches={match.key: match for match in state.matches})
            pair = pairing_of(event.plan, facts, state)
            # If it cannot be paired, `settle` finds that too, and tells the organisers.
            with suppress(Refused):
                tables = run_aside_promptly(pair) if len(facts.seeds) > _MOST_PAIRED_IN_PLACE else pair()
                self._paired = state, tables
                self._state_of(with_round(facts, state.rounds_paired + 1, tables))

    def _state_of(self, facts: Facts) -> EventState:
        for known, state in self._derived:
            if known == facts:
                return state
        self._derived.append((facts, state := derive(self.event.plan, facts)))
        return state

    def _next_round(self, state: EventState) -> Tables:
        if self._paired and self._paired[0] is state:
            return self._paired[1]
        return next_round(self.event.plan, self.facts, state)

    def record(self, key: str, result: Result | None) -> None:
        """Put a match's result into the facts, or with None, take it out."""
        self._recorded.add(key)
        matches = {**self.facts.matches, key: replace(self.stored[key], result=result)}
        self.facts = replace(self.facts, matches=matches)
        # Any draft of the next round was paired from standings that no longer hold.
        self.event.draft = None

    def add_round(self, round: int, tables: Sequence[Sequence[int]]) -> None:
        self.facts = with_round(self.facts, round, tables)
        self.event.draft = self.event.timer_ends_at = None
        self._had_draft = False

    def make_cut(self) -> None:
        self.facts = replace(self.facts, cut_without=self.facts.absent, cut_rule=CutRule.WHOLE_BRACKET)
        self.event.timer_ends_at = None

    def settle(self, user: User | None = None, action: str = "", confirm: str = "", **logged: object) -> None:
        """Store all that follows from the facts, and log the action with whatever it voided.

        If the change needs consent that `confirm` does not give, raise `voiding.Unconfirmed` instead.
        """
        self._forfeit_missed_rounds()
        state = self.state()
        derived = {match.key: match for match in state.matches}
        undone, walked_over = self._voided_matches(derived), self._walked_over(derived)
        self._gather_consequences(state, undone, [derived[match.key] for match in walked_over])
        voiding.require_consent(
            self.event,
            confirm,
            AuditEntry(action=action or "event.changed", data=logged),
            voided={self.ids[match.key]: match for match in undone},
            walked_over={self.ids[match.key]: match for match in walked_over},
            effects=self.consequences.effects,
        )
        if action:
            audit.record(user, action, self.event, voided=[m.key for m in undone + walked_over], **logged)
        self.consequences.announce(user)
        self._store_matches(state.matches)
        if not state.cut_stands:
            self.facts = replace(self.facts, cut_without=None)
        self.event.problem = ""
        if self.event.runs_itself and self._advance_automatically(state):
            state = self.state()
            self._store_matches(state.matches)
        self._store_event(state)
        transaction.on_commit(partial(event_changed.send_robust, Tournament, event=self.event))

    def _forfeit_missed_rounds(self) -> None:
        """Turn a returning entrant's walkovers in rounds that are over into forfeits.

        A walkover ends with the absence that caused it, which would reopen the round. A forfeit lasts.
        """
        matches = dict(self.facts.matches)
        for key, match in self.facts.matches.items():
            if match.result and match.result.how == How.WALKOVER and self._is_past(match):
                missed = {
                    id for id, place in zip(match.sides, match.result.places, strict=True) if place == ABSENT
                }
                if not missed <= self.facts.absent:
                    matches[key] = replace(match, result=replace(match.result, how=How.FORFEIT))
        self.facts = replace(self.facts, matches=matches)

    def _is_past(self, match: Match) -> bool:
        event = self.event
        if match.bracket == Bracket.SWISS and (match.round < event.round or event.step == Step.PAIR):
            return True
        return not match.is_knockout and event.cut_without is not None

    def _advance_automatically(self, state: EventState) -> bool:
        """Make the cut or add the next round, if one is due, and return whether that was done."""
        event = self.event
        if state.step == Step.CUT:
            self.make_cut()
            audit.record(None, "event.cut", event)
        elif state.step == Step.PAIR and event.draft is None:
            try:
                # A refusal's words are stored, so they must not be in the language of whoever asked.
                with translation.override(settings.LANGUAGE_CODE):
                    self.add_round(state.rounds_paired + 1, self._next_round(state))
            except Refused as error:
                event.problem = error.detail
                notifications.tell_organisers(notifications.HELD_UP, event)
                return False
            audit.record(None, "event.published", event, round=state.rounds_paired + 1)
        else:
            return False
        return True

    def _voided_matches(self, derived: dict[str, Match]) -> list[Match]:
        """Return the matches, fought or in play, that will no longer be between the same entrants."""
        moved = [
            old
            for key, old in self.stored.items()
            if key not in self._recorded and (key not in derived or derived[key].sides != old.sides)
        ]
        begun = self._in_play(moved)
        return [old for old in moved if old.is_fought or old in begun]

    def _walked_over(self, derived: dict[str, Match]) -> list[Match]:
        """Return the matches in play that somebody's absence is about to end."""
        ended = [
            old
            for key, old in self.stored.items()
            if old.ready and key not in self._recorded and key in derived and derived[key].result
        ]
        begun = self._in_play([old for old in ended if derived[old.key].sides == old.sides])
        return [old for old in ended if old in begun]

    def _in_play(self, matches: Sequence[Match]) -> set[Match]:
        """Return those of the matches that have been called to a table or, online, have had a bout start."""
        called = {match for match in matches if match.ready}
        if called and self.event.is_online:
            begun = set(self.event.bouts.exclude(state=BoutState.VOID).values_list("match", flat=True))
            return {match for match in called if self.ids[match.key] in begun}
        return called

    def _gather_consequences(
        self, state: EventState, undone: Sequence[Match], walkovers: Sequence[Match]
    ) -> None:
        event, consequences = self.event, self.consequences
        for match in undone:
            consequences.add_voided(match)
        for match in walkovers:
            consequences.add_walkover(match)
        if self._had_draft and (event.draft is None or state.step != Step.PAIR):
            consequences.add_discarded_draft()
        if event.cut_without is not None and not state.cut_stands:
            consequences.add_cut_taken_back()
        elif any(self.stored[key].result and not self.stored[key].is_knockout for key in self._recorded):
            consequences.add_changes_to_the_cut(state, self.facts.absent)
        consequences.add_changes_to_final_places(state)

    def _store_matches(self, matches: Sequence[Match]) -> None:
        event, before = self.event, self.stored
        self.stored = {match.key: match for match in matches}
        self.facts = replace(self.facts, matches=self.stored)
        called = [
            match for match in matches if match.ready and not _was_already_ready(before.get(match.key), match)
        ]
        if called and not event.is_online:
            self._call_to_tables(called)
        ended = {self.ids[key] for key, old in before.items() if _is_ended(old, self.stored.get(key))}
        if ended and event.is_online:
            voiding.stop_bouts(event, ended)
        for key, old in before.items():
            new = self.stored.get(key)
            if new is not old and new != old:
                self._rewrite(old, new)
        created = StoredMatch.objects.bulk_create(
            StoredMatch(tournament=event, table=self._tables.get(match.key), **columns_of(match))
            for match in matches
            if match.key not in before
        )
        self.ids.update((row.key, row.pk) for row in created)
        decided = (match for match in matches if match.is_fought and _is_news(before.get(match.key), match))
        notifications.announce_results(event, (self.ids[match.key] for match in decided))
        if called and not event.is_online:
            self._announce_tables(called)

    def _rewrite(self, old: Match, new: Match | None) -> None:
        """Update or delete a match's row, and discard the bouts and reports that no longer apply."""
        pk = self.ids[old.key]
        row = StoredMatch.objects.filter(pk=pk)
        moved = new is None or new.sides != old.sides
        reopened = new is not None and old.is_fought and not new.is_fought
        if (moved or reopened) and None not in old.sides:
            self.event.bouts.filter(match=pk).update(state=BoutState.VOID)
        if new is None:
            row.delete()
            self._tables.pop(old.key, None)
            return
        if moved and not new.ready:
            self._tables[old.key] = None
        afresh: dict[str, Any] = {}
        if _is_ended(old, new):
            Report.objects.filter(match=pk).delete()
            afresh = {"scorecards": [], "disputed": False, "version": F("version") + 1}
        row.update(table=self._tables.get(old.key), **columns_of(new), **afresh)

    def _call_to_tables(self, called: Sequence[Match]) -> None:
        """Give each match the lowest free table, or its old one if it was reopened."""
        waiting = {match.key for match in called}
        taken = {
            self._tables.get(key) for key, match in self.stored.items() if match.ready and key not in waiting
        }
        free: Iterator[int] = (number for number in count(1) if number not in taken)
        for match in called:
            table = self._tables.get(match.key)
            self._tables[match.key] = next(free) if table is None or table in taken else table
            taken.add(self._tables[match.key])

    def _announce_tables(self, called: Sequence[Match]) -> None:
        entries = entries_by_id(self.event, (id for match in called for id in match.sides))
        calls = (
            (
                notifications.CALLED_TO_TABLE,
                [entries[id] for id in match.entrants],
                notifications.about_match(match, self.ids[match.key]) | {"table": self._tables[match.key]},
            )
            for match in called
        )
        notifications.tell_each(self.event, calls)

    def _store_event(self, state: EventState) -> None:
        event, without = self.event, self.facts.cut_without
        is_over = state.step == Step.DONE
        notifications.announce_progress(event, state.rounds_paired)
        if is_over and event.status != Phase.FINISHED:
            audit.record(None, "event.finished", event)
            notifications.tell_of_end(
                notifications.FINISHED, event, entries_of(event).filter(status__in=FIELD_STATUSES)
            )
        if event.league and _changes_league_table(event, state):
            table_changed(event.league, event)
        round_ended = event.step == Step.PLAY and state.step in (Step.PAIR, Step.CUT)
        if round_ended and event.is_online and not event.problem:
            notifications.tell_organisers(notifications.ROUND_OVER, event)
        if event.format == Format.SWISS:
            store_changed_scores(event, state.scoreboard)
        keeps_draft = event.draft is not None and state.step == Step.PAIR
        event.save_change(
            status=Phase.FINISHED if is_over else Phase.RUNNING,
            step=state.step,
            round=state.rounds_paired,
            draft=repair_draft(event.plan, self.facts, state, event.draft or []) if keeps_draft else None,
            cut_without=None if without is None else sorted(without),
            cut_rule=self.facts.cut_rule,
            standings=state.standings,
            timer_ends_at=None if is_over or round_ended else event.timer_ends_at,
            problem=event.problem,
        )
        reached = {
            ListsShown.START: True,
            ListsShown.CUT: is_over or state.cut_stands,
            ListsShown.END: is_over,
        }
        if reached.get(ListsShown(event.lists_shown)):
            open_lists(event)


def open_lists(event: Tournament) -> None:
    """Make the entered line-ups public, and unseal the event's bouts."""
    if not event.lists_open:
        event.save_change(lists_open=True)
        event_bouts.unseal(Bout.objects.filter(match_bout__tournament=event))


def _changes_league_table(event: Tournament, state: EventState) -> bool:
    """Say whether a league's night is about to finish, to be reopened, or to end differently."""
    was_over, is_over = event.status == Phase.FINISHED, state.step == Step.DONE
    return not event.is_league_final and (
        was_over != is_over or (is_over and state.standings != event.ranking)
    )


def _was_already_ready(old: Match | None, new: Match) -> bool:
    return old is not None and old.ready and old.sides == new.sides


def _is_news(old: Match | None, new: Match) -> bool:
    """Say whether a match that was in the draw already has a new result."""
    return old is not None and _is_ended(old, new)


def _is_ended(old: Match, new: Match | None) -> bool:
    """Say whether the match's sides or result changed, so that its live bout and reports no longer apply."""
    return new is None or (new.sides, new.result) != (old.sides, old.result)
