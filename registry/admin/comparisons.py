"""Sets two record entries side by side, for a reviewer who must say whether they are one fight."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from registry.models import Profile, RecordEntry
from registry.review.submission_details import facts


class Comparison(NamedTuple):
    """Two entries side by side, both told from one fighter's side."""

    one: RecordEntry
    other: RecordEntry
    person: Profile
    rows: list[tuple[str, str, str]]
    """Each row holds a fact's label and what each of the two entries says."""

    @property
    def entries(self) -> tuple[RecordEntry, RecordEntry]:
        return self.one, self.other


def compare(one: RecordEntry, other: RecordEntry, among: tuple[int, ...] = ()) -> Comparison:
    """Compare two entries from the side of the person who is in both.

    With `among`, each is told from the side of whichever of those profiles is in it.
    """
    shared = [pk for pk in one.profile_ids if pk in other.profile_ids and not among]
    told = []
    for entry in (one, other):
        viewpoint = next((pk for pk in (*shared, *among) if pk in entry.profile_ids), entry.fighter_id)
        person = entry.opponent if entry.opponent and viewpoint == entry.opponent_id else entry.fighter
        told.append((person, {_("Fighter"): person.name, **dict(facts(entry, viewpoint))}))
    (person, first), (_other_person, second) = told
    return Comparison(
        one, other, person, [(label, first.get(label, ""), second.get(label, "")) for label in first | second]
    )
