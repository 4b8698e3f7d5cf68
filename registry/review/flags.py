"""Finds what a reviewer should look at twice, such as a likely duplicate. A flag never decides anything."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.text import fold
from registry.careers.dates import PartialDate
from registry.careers.queries import career_of
from registry.enums import STANDING
from registry.matching.namesakes import namesakes_of
from registry.matching.one_to_one import BoutIndex
from registry.matching.opponent_entries import agree, opponent_entries_of, suspected_opponent_entries_of
from registry.matching.same_bout import BoutFacts
from registry.matching.stored_entries import facts_of, names_in, settled_as_separate
from registry.models import AttestedBlock, Claim, Profile, RecordEntry, Submission, Title
from registry.models.careers import EntrySide
from registry.models.profiles import record_text
from registry.models.submissions import of_kind, profile_ids_of

YOUNGEST, OLDEST = 5, 80
MOST_ALIKE_SHOWN = 5


class FlagCode(StrEnum):
    LIKELY_DUPLICATE = "likely_duplicate"
    CONFLICT = "conflict"
    SAME_BOUT = "same_bout"
    IMPOSSIBLE_DATE = "impossible_date"
    DOES_NOT_ADD_UP = "does_not_add_up"
    NAMESAKE = "namesake"
    RIVAL_CLAIM = "rival_claim"
    OWN_DECISIONS = "own_decisions"


class Flag(NamedTuple):
    code: FlagCode
    text: str
    entry: RecordEntry | None = None
    """The other entry, to show beside this one."""
    profile: Profile | None = None
    can_be_settled: bool = False
    """A reviewer can say that this and the other entry are one bout, or two."""

    @property
    def heading(self) -> str:
        return self.code.replace("_", " ").capitalize()


_Found = Iterator[tuple[Submission, Flag]]


def flags_of(submissions: Sequence[Submission]) -> dict[Submission, list[Flag]]:
    """Return the flags of each submission, in the same number of queries however many there are."""
    people = Profile.objects.in_bulk(profile_ids_of(submissions))
    records: defaultdict[tuple[int, int], list[EntrySide]] = defaultdict(list)
    about = RecordEntry.objects.standing().about(*people).select_related("fighter", "opponent")
    standing = [entry for entry in about.order_by("pk") if not entry.is_edit]
    for entry in standing:
        for pk in entry.profile_ids:
            records[pk, entry.year].append(entry.seen_by(pk))
    entries = of_kind(RecordEntry, submissions)
    separate = settled_as_separate(entries)
    flags: dict[Submission, list[Flag]] = {submission: [] for submission in submissions}
    for found in (
        _dates(submissions, people),
        _against_opponents(entries, separate),
        _against_records(entries, standing, separate),
        _blocks(of_kind(AttestedBlock, submissions), records),
        _titles(of_kind(Title, submissions)),
        _claims(of_kind(Claim, submissions)),
    ):
        for submission, flag in found:
            # The opponent's own entry may be on this record too, and one flag about it is enough.
            if flag.entry is None or all(flag.entry != other.entry for other in flags[submission]):
                flags[submission].append(flag)
    return flags


def _dates(submissions: Sequence[Submission], people: dict[int, Profile]) -> _Found:
    for submission in submissions:
        if isinstance(submission, RecordEntry | Title):
            date = submission.date
        elif isinstance(submission, AttestedBlock):
            date = PartialDate(submission.first_year)
        else:
            continue
        if date.earliest > timezone.localdate():
            text = f"{date} is in the future. It would not count until then."
            yield submission, Flag(FlagCode.IMPOSSIBLE_DATE, text)
        for person in (people[pk] for pk in submission.profile_ids):
            if person.birth_date and not YOUNGEST <= (age := date.year - person.birth_date.year) <= OLDEST:
                how_old = "not yet born" if age < 0 else f"{age} years old"
                yield submission, Flag(FlagCode.IMPOSSIBLE_DATE, f"{person} was {how_old} in {date.year}.")


def _against_opponents(entries: list[RecordEntry], separate: set[frozenset[int]]) -> _Found:
    """Flag the entries that the opponent also submitted, or may have."""
    certain = opponent_entries_of(entries)
    for entry, suspected in suspected_opponent_entries_of(entries).items():
        for mirror in certain[entry][:MOST_ALIKE_SHOWN]:
            if agree(entry, mirror):
                text = f"{mirror.fighter} tells of it too. Verifying makes it one bout on both records."
                yield entry, Flag(FlagCode.SAME_BOUT, text, mirror)
            else:
                yield entry, Flag(FlagCode.CONFLICT, f"{mirror.fighter}'s record says otherwise.", mirror)
        for mirror in () if certain[entry] else suspected[:MOST_ALIKE_SHOWN]:
            if frozenset((entry.pk, mirror.pk)) in separate:
                continue
            if agree(entry, mirror):
                code = FlagCode.LIKELY_DUPLICATE
                text = _(
                    "%(name)s may tell of it too, a little differently. Verifying does not join the two."
                )
            else:
                code, text = FlagCode.CONFLICT, _("%(name)s may tell of it too, with another result.")
            yield entry, Flag(code, text % {"name": mirror.fighter}, mirror, can_be_settled=True)


def _against_records(
    entries: list[RecordEntry], standing: list[RecordEntry], separate: set[frozenset[int]]
) -> _Found:
    """Flag the entries that may already be on either fighter's record."""
    names = names_in([*entries, *standing])
    records: defaultdict[int, dict[RecordEntry, BoutFacts]] = defaultdict(dict)
    for entry in standing:
        for pk in entry.profile_ids:
            records[pk][entry] = facts_of(entry, pk, names)
    indexes = {pk: BoutIndex(records[pk]) for pk in profile_ids_of(entries)}
    for entry in entries:
        pairs = {
            pair.theirs: pair
            for pk in entry.profile_ids
            for pair in indexes[pk].pairs_with(entry, facts_of(entry, pk, names))
            if pair.theirs.pk != entry.replaces_id and frozenset((entry.pk, pair.theirs.pk)) not in separate
        }
        for other, pair in list(pairs.items())[:MOST_ALIKE_SHOWN]:
            if pair.agrees:
                code, text = FlagCode.LIKELY_DUPLICATE, "This bout may already be on the record."
            else:
                code, text = FlagCode.CONFLICT, "The record has what may be this bout, with another result."
            yield (
                entry,
                Flag(code, text, other, can_be_settled=entry.status in STANDING and not entry.is_edit),
            )


def _blocks(blocks: list[AttestedBlock], records: defaultdict[tuple[int, int], list[EntrySide]]) -> _Found:
    standing = list(AttestedBlock.objects.standing().about(*profile_ids_of(blocks)))
    for block in blocks:
        years = range(block.first_year, block.last_year + 1)
        sides = (side for year in years for side in records[block.profile_id, year])
        if listed := sum(side.entry.discipline == block.discipline for side in sides):
            text = f"The record lists {listed} of its bouts in {block.years}. Check that none counts twice."
            yield block, Flag(FlagCode.LIKELY_DUPLICATE, text)
        for other in standing:
            overlaps = other.first_year <= block.last_year and block.first_year <= other.last_year
            if other != block and other.profile_id == block.profile_id and overlaps:
                yield block, Flag(FlagCode.LIKELY_DUPLICATE, f"Its years overlap another block's: {other}.")


def _titles(titles: list[Title]) -> _Found:
    standing = defaultdict(set)
    for title in Title.objects.standing().about(*profile_ids_of(titles)):
        standing[title.profile_id, fold(title.name), title.year].add(title)
    for title in titles:
        if standing[title.profile_id, fold(title.name), title.year] - {title}:
            yield title, Flag(FlagCode.LIKELY_DUPLICATE, f"This title is listed twice for {title.year}.")


def _claims(claims: list[Claim]) -> _Found:
    profile_ids = profile_ids_of(claims)
    standing = list(Claim.objects.standing().about(*profile_ids).select_related("user"))
    decided = RecordEntry.objects.verified().about(*profile_ids)
    deciders = {
        (user, pk) for user, *sides in decided.values_list("decided_by", *RecordEntry.sides) for pk in sides
    }
    for claim in claims:
        for rival in standing:
            if rival != claim and rival.profile_id == claim.profile_id:
                verb = "also claims" if rival.is_waiting else "already owns"
                yield claim, Flag(FlagCode.RIVAL_CLAIM, f"The account {rival.user} {verb} this profile.")
        if (claim.user_id, claim.profile_id) in deciders:
            text = "This account verified bouts on this record. Check them again if it is the fighter."
            yield claim, Flag(FlagCode.OWN_DECISIONS, text)


def profile_flags(profile: Profile) -> list[Flag]:
    """Return the flags about a person: namesakes, and a stated record that the bouts do not add up to."""
    flags = [
        Flag(FlagCode.NAMESAKE, f"{other} ({other.record}) may be the same person.", profile=other)
        for other in namesakes_of(profile)
    ]
    if mismatch := stated_mismatch(profile):
        flags.append(Flag(FlagCode.DOES_NOT_ADD_UP, mismatch))
    return flags


def stated_mismatch(profile: Profile) -> str:
    """Return a sentence if the verified and waiting bouts do not add up to the stated record, or else ""."""
    stated = (profile.stated_wins, profile.stated_losses, profile.stated_draws)
    if stated == (None, None, None):
        return ""
    wins, losses, draws = (count or 0 for count in stated)
    listed = career_of(profile, if_verified=True).tally()[:3]
    if listed == (wins, losses, draws):
        return ""
    said = record_text(wins, losses, draws)
    return f"The stated record is {said}, but the bouts come to {record_text(*listed)}."
