"""What a ruling changes besides matches: shown in its preview, and then told to those whom it affects."""

from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass, field

from django.utils.translation import gettext

from accounts.models import User
from accounts.news.outbox import Fact
from tournaments import notifications
from tournaments.formats.event import EventState, Step
from tournaments.formats.match import Match
from tournaments.models import Phase, Tournament
from tournaments.notifications import EventNews
from tournaments.reports.wording import result_line
from tournaments.services.access import entries_by_id
from tournaments.services.top_cut import places_in_cut, qualifiers

_PODIUM = 3


@dataclass
class Consequences:
    """The side effects of one change, gathered while the event's row is still as it was before it."""

    event: Tournament
    effects: list[str] = field(default_factory=list)
    """The sentences that the change's preview shows."""
    _news: list[tuple[EventNews, list[int], dict[str, Fact]]] = field(default_factory=list)
    _match_news: list[tuple[EventNews, Match]] = field(default_factory=list)
    _discarded_round: int | None = None

    def tell_later(self, kind: EventNews, entrants: Iterable[int], **facts: Fact) -> None:
        """Queue news for these entrants, to be written if the change goes ahead."""
        self._news.append((kind, list(entrants), facts))

    def announce(self, actor: User | None) -> None:
        """Write the queued news, except for absent entrants and the organiser who acted."""
        event = self.event
        rows = event.matches.filter(key__in=[match.key for _, match in self._match_news])
        ids = dict(rows.values_list("key", "pk"))
        news = [
            (kind, match.entrants, notifications.about_match(match, ids.get(match.key)))
            for kind, match in self._match_news
        ] + self._news
        entries = entries_by_id(event, (id for _, entrants, _ in news for id in entrants))
        notifications.tell_each(
            event,
            (
                (kind, [entries[id] for id in entrants if not entries[id].is_absent], facts)
                for kind, entrants, facts in news
            ),
        )
        if self._discarded_round:
            notifications.tell_organisers(
                notifications.DRAFT_DISCARDED, event, actor, round=self._discarded_round
            )

    def add_voided(self, match: Match) -> None:
        self._match_news.append((notifications.MATCH_VOIDED, match))

    def add_walkover(self, match: Match) -> None:
        assert match.result
        line = result_line(match, match.result, entries_by_id(self.event, match.sides))
        self.effects.append(f"{match.heading}: {line}.")
        self._match_news.append((notifications.WALKOVER, match))

    def add_discarded_draft(self) -> None:
        round = {"round": self.event.round + 1}
        self.effects.append(gettext("The draft of round %(round)d is discarded.") % round)
        self._discarded_round = round["round"]

    def add_cut_taken_back(self) -> None:
        self.effects.append(gettext("The cut is taken back, and has to be made again."))
        self.tell_later(notifications.CUT_TAKEN_BACK, places_in_cut(self.event))

    def add_changes_to_the_cut(self, state: EventState, absent: Set[int]) -> None:
        """Add who enters and leaves the top cut, if it has been made or is the event's next step."""
        event = self.event
        if not (state.cut_stands or event.step == state.step == Step.CUT):
            return
        left_out = absent if event.cut_without is None else set(event.cut_without)
        before, after = (qualifiers(event, each, left_out) for each in (event.ranking, state.standings))
        entering, leaving = sorted(set(after) - set(before)), sorted(set(before) - set(after))
        name = self._names([*entering, *leaving])
        self.effects += (gettext("%(name)s enters the cut.") % {"name": name(id)} for id in entering)
        self.effects += (gettext("%(name)s leaves the cut.") % {"name": name(id)} for id in leaving)
        self.tell_later(notifications.ENTERED_CUT, entering)
        self.tell_later(notifications.LEFT_CUT, leaving)

    def add_changes_to_final_places(self, state: EventState) -> None:
        """Add how the places of a finished event change, or that it is under way again."""
        if self.event.status != Phase.FINISHED:
            return
        before = {row.entrant: row.place or 0 for row in self.event.ranking}
        if state.step != Step.DONE:
            self.effects.append(gettext("The event is under way again, and its places are no longer final."))
            self.tell_later(notifications.RESUMED, before)
            return
        moved = {row.entrant: row.place or 0 for row in state.standings if row.place != before[row.entrant]}
        on_podium = [id for id in moved if min(moved[id], before[id]) <= _PODIUM]
        name = self._names(on_podium)
        for id in on_podium:
            words = {"name": name(id), "old": before[id], "new": moved[id]}
            self.effects.append(gettext("%(name)s moves from place %(old)d to %(new)d.") % words)
        for id, place in moved.items():
            self.tell_later(notifications.PLACE_CHANGED, [id], place=place)

    def _names(self, ids: Iterable[int]) -> Callable[[int], str]:
        entries = entries_by_id(self.event, ids)
        return lambda id: entries[id].name
