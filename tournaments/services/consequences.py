"""What a ruling changes besides matches: shown in its preview, and then told to those whom it affects."""

from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass, field

from django.utils.translation import gettext

from accounts.models import User
from tournaments import notifications
from tournaments.formats.event import EventState, Step
from tournaments.formats.match import Match
from tournaments.models import Phase, Tournament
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
    _news: list[tuple[int, str]] = field(default_factory=list)
    _organisers_news: list[str] = field(default_factory=list)

    def tell_later(self, entrants: Iterable[int], text: str) -> None:
        """Queue a notification for these entrants, to be sent if the change goes ahead."""
        self._news += ((id, text) for id in entrants)

    def announce(self, actor: User | None) -> None:
        """Send the queued notifications, except to absent entrants and to the organiser who acted."""
        entries = entries_by_id(self.event, (id for id, _ in self._news))
        notifications.tell(
            self.event, ((entries[id], text) for id, text in self._news if not entries[id].is_absent)
        )
        for text in self._organisers_news:
            notifications.tell_organisers(self.event, text, but=actor)

    def add_voided(self, match: Match) -> None:
        text = gettext("after a ruling, your match (%(title)s) is void.") % {"title": match.title}
        self.tell_later(match.entrants, text)

    def add_walkover(self, match: Match) -> None:
        assert match.result
        line = result_line(match, match.result, entries_by_id(self.event, match.sides))
        self.effects.append(f"{match.title}: {line}.")
        text = gettext("you win your match (%(title)s) by walkover.") % {"title": match.title}
        self.tell_later(match.entrants, text)

    def add_discarded_draft(self) -> None:
        round = {"round": self.event.round + 1}
        self.effects.append(gettext("The draft of round %(round)d is discarded.") % round)
        self._organisers_news.append(gettext("a ruling discarded the draft of round %(round)d.") % round)

    def add_cut_taken_back(self) -> None:
        self.effects.append(gettext("The cut is taken back, and has to be made again."))
        self.tell_later(places_in_cut(self.event), gettext("the cut has been taken back."))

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
        self.tell_later(entering, gettext("after a ruling, you are in the top cut."))
        self.tell_later(leaving, gettext("after a ruling, you are no longer in the top cut."))

    def add_changes_to_final_places(self, state: EventState) -> None:
        """Add how the places of a finished event change, or that it is under way again."""
        if self.event.status != Phase.FINISHED:
            return
        before = {row.entrant: row.place or 0 for row in self.event.ranking}
        if state.step != Step.DONE:
            self.effects.append(gettext("The event is under way again, and its places are no longer final."))
            self.tell_later(before, gettext("it is under way again, and its places are no longer final."))
            return
        moved = {row.entrant: row.place or 0 for row in state.standings if row.place != before[row.entrant]}
        on_podium = [id for id in moved if min(moved[id], before[id]) <= _PODIUM]
        name = self._names(on_podium)
        for id in on_podium:
            words = {"name": name(id), "old": before[id], "new": moved[id]}
            self.effects.append(gettext("%(name)s moves from place %(old)d to %(new)d.") % words)
        for id, place in moved.items():
            self.tell_later(
                [id], gettext("after a ruling, your final place is %(place)d.") % {"place": place}
            )

    def _names(self, ids: Iterable[int]) -> Callable[[int], str]:
        entries = entries_by_id(self.event, ids)
        return lambda id: entries[id].name
