"""Keeping a league's roster in step with its events: whoever enters one is known next time."""

from collections import defaultdict
from collections.abc import Iterable

from django.utils.translation import gettext

from common.errors import Conflict
from games.text import fold
from tournaments.leagues.access import lock_league
from tournaments.models import Entry, EntryStatus, LeagueMember, Tournament

MOST_MEMBERS = 900
"""Django accepts 1,000 values in a form, and the form for the final has a box for every member."""


def enrol(event: Tournament, entries: Iterable[Entry]) -> None:
    """Put these entrants on the roster of the event's league, if it has one, and note their clubs."""
    if event.league_id is None:
        return
    league = lock_league(event.league_id)
    known = {member.user_id: member for member in league.members.all()}
    new = []
    for entry in entries:
        if entry.user_id is None:
            continue
        if (member := known.get(entry.user_id)) is None:
            new.append(LeagueMember(league=league, user_id=entry.user_id, club=entry.club, key=entry.key))
        elif entry.club not in ("", member.club):
            league.members.filter(pk=member.pk).update(club=entry.club)
    if len(known) + len(new) > MOST_MEMBERS:
        detail = gettext("A league’s roster holds at most %(most)d people, and that makes %(count)d.")
        raise Conflict(detail % {"most": MOST_MEMBERS, "count": len(known) + len(new)}, code="roster_full")
    LeagueMember.objects.bulk_create(new)


def entry_for(member: LeagueMember) -> Entry:
    """Return an unsaved entry with the member's club and, for a guest, their name and link."""
    name = member.user.guest_name if member.user.is_guest else ""
    return Entry(user=member.user, display_name=name, club=member.club, key=member.key if name else "")


class Regulars:
    """The members of an event's league, to be found by name or offered for entry. It may be empty."""

    def __init__(self, event: Tournament) -> None:
        self._event = event
        rows = event.league.members.select_related("user") if event.league else ()
        self._members = {member.pk: member for member in rows}
        self._by_name: defaultdict[str, set[LeagueMember]] = defaultdict(set)
        for member in self._members.values():
            self._by_name[fold(member.name)].add(self._kept(member))

    def named(self, name: str) -> set[LeagueMember]:
        """Return the members who go by this name, or did before a merge."""
        return self._by_name.get(fold(name), set())

    def not_entered(self) -> list[LeagueMember]:
        """Return, in order of name, the members who could be put in the event and are not in it."""
        if not self._members:
            return []
        entries = self._event.entries.exclude(status=EntryStatus.INVITED, key__gt="")
        accounts = set(entries.values_list("user", flat=True))
        entered = {self._kept(member) for member in self._members.values() if member.user_id in accounts}
        rest = {self._kept(member) for member in self._members.values()} - entered
        return sorted(filter(can_play, rest), key=lambda member: (fold(member.name), member.pk))

    def _kept(self, member: LeagueMember) -> LeagueMember:
        return self._members[member.merged_into_id or member.pk]


def can_play(member: LeagueMember) -> bool:
    return member.user.is_active and not member.user.is_suspended
