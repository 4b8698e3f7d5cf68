"""Decides whose notes on a bout an account may read.

A shared bout is on two records, but each side's notes are its own.
"""

from functools import cached_property

from django.db.models import Q

from accounts.models import User
from registry.models import Claim, Profile, RecordEntry


class OwnNotes:
    """The notes that one account may read as a fighter, in one query however many bouts it reads.

    They are those that it wrote, and those that a reviewer or an import wrote for its side. What an
    earlier keeper of its profile wrote is not among them.
    """

    def __init__(self, user: User) -> None:
        self._user = user

    def on(self, entry: RecordEntry) -> str:
        """Return the notes on this bout that the account may read, or "" if there are none."""
        if entry.notes and entry.submitted_by_id == self._user.pk:
            return entry.notes
        return self._by_entry.get(entry.pk) or self._by_entry.get(entry.opponents_entry_id or 0, "")

    def is_own_side(self, entry: RecordEntry) -> bool:
        return entry.fighter.keeper_id == self._user.pk

    @cached_property
    def _by_entry(self) -> dict[int, str]:
        user = self._user
        kept = Profile.objects.filter(Q(owner=user) | Q(registrant=user))
        others = Claim.objects.filter(profile__in=kept).exclude(user=user).values("user")
        # A deleted account's claims are gone, so there is no telling whose side it wrote for.
        by_others = Q(submitted_by__in=others) | Q(submitted_by__is_active=False)
        entries = RecordEntry.objects.filter(fighter__in=kept).exclude(notes="").exclude(by_others)
        # What they wrote on an entry that gave way to a show's is read on that one.
        rows = entries.values_list("pk", "joins__bout__entry", "notes")
        return {id: notes for pk, show_entry, notes in rows for id in (pk, show_entry) if id}
