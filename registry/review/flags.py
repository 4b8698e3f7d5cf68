"""Finds what a reviewer should look at twice, such as a likely duplicate. A flag never decides anything."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cache
from itertools import islice, repeat
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

from common import dates
from games.text import fold
from registry.careers.ages import is_child
from registry.careers.dates import PartialDate
from registry.careers.queries import career_of
from registry.enums import STANDING
from registry.matching.copies import EntryIndex
from registry.matching.namesakes import namesakes_of
from registry.matching.opponent_entries import agree, opponent_entries_of, suspected_opponent_entries_of
from registry.matching.same_bout import BoutFacts
from registry.matching.stored_entries import facts_of, names_in, separate_from
from registry.models import AttestedBlock, Claim, GuardianConsent, Profile, RecordEntry, Submission, Title
from registry.models.profiles import record_text
from registry.models.submissions import of_kind, profile_ids_of
from registry.review.age_flags import child_notice, claim_warnings, unknown_age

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
    NO_BIRTH_DATE = "no_birth_date"
    AGE = "age"
    NO_DOCUMENT = "no_document"
    DOUBTFUL_CONSENT = "doubtful_consent"
    EXISTING_PROFILE = "existing_profile"


_HEADINGS = {
    FlagCode.LIKELY_DUPLICATE: pgettext_lazy("flag", "Likely duplicate"),
    FlagCode.CONFLICT: pgettext_lazy("flag", "Conflict"),
    FlagCode.SAME_BOUT: pgettext_lazy("flag", "Same bout"),
    FlagCode.IMPOSSIBLE_DATE: pgettext_lazy("flag", "Impossible date"),
    FlagCode.DOES_NOT_ADD_UP: pgettext_lazy("flag", "Does not add up"),
    FlagCode.NAMESAKE: pgettext_lazy("flag", "Namesake"),
    FlagCode.RIVAL_CLAIM: pgettext_lazy("flag", "Rival claim"),
    FlagCode.OWN_DECISIONS: pgettext_lazy("flag", "Own decisions"),
    FlagCode.NO_BIRTH_DATE: pgettext_lazy("flag", "No birth date"),
    FlagCode.AGE: pgettext_lazy("flag", "Age"),
    FlagCode.NO_DOCUMENT: pgettext_lazy("flag", "No document"),
    FlagCode.DOUBTFUL_CONSENT: pgettext_lazy("flag", "Doubtful consent"),
    FlagCode.EXISTING_PROFILE: pgettext_lazy("flag", "Existing profile"),
}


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
        return str(_HEADINGS[self.code])


_Found = Iterator[tuple[Submission, Flag]]
_Separate = defaultdict[int, set[int]]


def flags_of(submissions: Sequence[Submission]) -> dict[Submission, list[Flag]]:
    """Return the flags of each submission, in the same number of queries however many there are."""
    people = Profile.objects.in_bulk(profile_ids_of(submissions))
    about = RecordEntry.objects.standing().about(*people).select_related("fighter", "opponent")
    standing = [entry for entry in about.order_by("pk") if not entry.is_edit]
    entries = of_kind(RecordEntry, submissions)
    separate = separate_from(entries)
    flags: dict[Submission, list[Flag]] = {submission: [] for submission in submissions}
    for found in (
        _dates(submissions, people),
        _against_opponents(entries, separate),
        _against_records(entries, standing, separate),
        _blocks(of_kind(AttestedBlock, submissions), standing),
        _titles(of_kind(Title, submissions)),
        _claims(of_kind(Claim, submissions)),
        _guardians(of_kind(GuardianConsent, submissions)),
        _claimants_ages(of_kind(Claim, submissions), people),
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
            text = _("%(date)s is in the future. It would not count until then.") % {"date": date}
            yield submission, Flag(FlagCode.IMPOSSIBLE_DATE, text)
        for person in (people[pk] for pk in submission.profile_ids):
            if person.birth_date and not YOUNGEST <= (age := date.year - person.birth_date.year) <= OLDEST:
                if age < 0:
                    text = _("%(name)s was not yet born in %(year)s.")
                else:
                    text = _("%(name)s was %(age)s years old in %(year)s.")
                facts = {"name": person, "age": age, "year": dates.year(date.year)}
                yield submission, Flag(FlagCode.IMPOSSIBLE_DATE, text % facts)


def _first_few(flags: Iterable[Flag], count: int) -> list[Flag]:
    """Return the first of so many flags of one kind, and one more that counts the rest."""
    shown = list(islice(flags, MOST_ALIKE_SHOWN))
    if shown and (more := count - len(shown)) > 0:
        text = ngettext("There is %(count)d more like this.", "There are %(count)d more like this.", more)
        shown.append(Flag(shown[-1].code, text % {"count": more}))
    return shown


def _against_opponents(entries: list[RecordEntry], separate: _Separate) -> _Found:
    """Flag the entries that the opponent also submitted, or may have."""
    certain = opponent_entries_of(entries)
    for entry, suspected in suspected_opponent_entries_of(entries).items():
        mirrors, flag = (certain[entry], _mirror_flag) if certain[entry] else (suspected, _suspect_flag)
        if apart := separate[entry.pk]:
            mirrors = [mirror for mirror in mirrors if mirror.pk not in apart]
        yield from zip(repeat(entry), _first_few(map(flag, repeat(entry), mirrors), len(mirrors)))


def _mirror_flag(entry: RecordEntry, mirror: RecordEntry) -> Flag:
    if agree(entry, mirror):
        text = _("%(name)s tells of it too. Verifying makes it one bout on both records.") % {
            "name": mirror.fighter
        }
        return Flag(FlagCode.SAME_BOUT, text, mirror)
    return Flag(FlagCode.CONFLICT, _("%(name)s's record says otherwise.") % {"name": mirror.fighter}, mirror)


def _suspect_flag(entry: RecordEntry, mirror: RecordEntry) -> Flag:
    if agree(entry, mirror):
        code = FlagCode.LIKELY_DUPLICATE
        text = _("%(name)s may tell of it too, a little differently. Verifying does not join the two.")
    else:
        code, text = FlagCode.CONFLICT, _("%(name)s may tell of it too, with another result.")
    return Flag(code, text % {"name": mirror.fighter}, mirror, can_be_settled=True)


def _against_records(entries: list[RecordEntry], standing: list[RecordEntry], separate: _Separate) -> _Found:
    """Flag the entries that may already be on either fighter's record."""
    names = names_in([*entries, *standing])
    records: defaultdict[int, dict[RecordEntry, BoutFacts]] = defaultdict(dict)
    for entry in standing:
        for pk in entry.profile_ids:
            records[pk][entry] = facts_of(entry, pk, names)
    indexes = {pk: EntryIndex(records[pk].items()) for pk in profile_ids_of(entries)}

    @cache
    def alike(*sides: tuple[int, BoutFacts]) -> dict[int, tuple[RecordEntry, bool]]:
        """Return, by its id, each entry that this bout may be, and whether it gives the same result."""
        return {
            other.pk: (other, records[pk][other].result == facts.result)
            for pk, facts in sides
            for other in indexes[pk].like(facts)
        }

    for entry in entries:
        found = alike(*((pk, facts_of(entry, pk, names)) for pk in entry.profile_ids))
        left_out = {pk for pk in (entry.pk, entry.replaces_id, *separate[entry.pk]) if pk in found}
        flags = (_record_flag(entry, *found[pk]) for pk in found if pk not in left_out)
        yield from zip(repeat(entry), _first_few(flags, len(found) - len(left_out)))


def _record_flag(entry: RecordEntry, other: RecordEntry, agrees: bool) -> Flag:
    if agrees:
        code, text = FlagCode.LIKELY_DUPLICATE, _("This bout may already be on the record.")
    else:
        code, text = FlagCode.CONFLICT, _("The record has what may be this bout, with another result.")
    return Flag(code, text, other, can_be_settled=entry.status in STANDING and not entry.is_edit)


def _blocks(blocks: list[AttestedBlock], entries: list[RecordEntry]) -> _Found:
    bouts = Counter((pk, entry.year, entry.discipline) for entry in entries for pk in entry.profile_ids)
    standing = defaultdict(list)
    for other in AttestedBlock.objects.standing().about(*profile_ids_of(blocks)):
        standing[other.profile_id].append(other)

    @cache
    def overlapping(profile_id: int, first: int, last: int) -> dict[int, AttestedBlock]:
        return {o.pk: o for o in standing[profile_id] if o.first_year <= last and first <= o.last_year}

    for block in blocks:
        years = range(block.first_year, block.last_year + 1)
        if listed := sum(bouts[block.profile_id, year, block.discipline] for year in years):
            text = _(
                "The record lists %(count)s of its bouts in %(years)s. Check that none counts twice."
            ) % {"count": listed, "years": block.years}
            yield block, Flag(FlagCode.LIKELY_DUPLICATE, text)
        found = overlapping(block.profile_id, block.first_year, block.last_year)
        flags = (
            Flag(
                FlagCode.LIKELY_DUPLICATE,
                _("Its years overlap another block's: %(other)s.") % {"other": other},
            )
            for other in found.values()
            if other != block
        )
        yield from zip(repeat(block), _first_few(flags, len(found) - (block.pk in found)))


def _titles(titles: list[Title]) -> _Found:
    standing = defaultdict(set)
    for title in Title.objects.standing().about(*profile_ids_of(titles)):
        standing[title.profile_id, fold(title.name), title.year].add(title)
    for title in titles:
        if any(other != title for other in standing[title.profile_id, fold(title.name), title.year]):
            yield (
                title,
                Flag(
                    FlagCode.LIKELY_DUPLICATE,
                    _("This title is listed twice for %(year)s.") % {"year": dates.year(title.year)},
                ),
            )


def _claims(claims: list[Claim]) -> _Found:
    profile_ids = profile_ids_of(claims)
    standing: defaultdict[int, dict[int, Claim]] = defaultdict(dict)
    for rival in Claim.objects.standing().about(*profile_ids).select_related("user"):
        standing[rival.profile_id][rival.pk] = rival
    decided = RecordEntry.objects.verified().about(*profile_ids)
    deciders = {
        (user, pk) for user, *sides in decided.values_list("decided_by", *RecordEntry.sides) for pk in sides
    }
    for claim in claims:
        rivals = standing[claim.profile_id]
        flags = (_rival_flag(rival) for rival in rivals.values() if rival != claim)
        yield from zip(repeat(claim), _first_few(flags, len(rivals) - (claim.pk in rivals)))
        if (claim.user_id, claim.profile_id) in deciders:
            text = _("This account verified bouts on this record. Check them again if it is the fighter.")
            yield claim, Flag(FlagCode.OWN_DECISIONS, text)


def _guardians(consents: list[GuardianConsent]) -> _Found:
    waiting = GuardianConsent.objects.waiting().filter(pk__in=[consent.pk for consent in consents])
    bare = set(waiting.filter(evidence=None).values_list("pk", flat=True))
    text = _("The child could have filled this in. Check with the guardian before you verify it.")
    yield from ((consent, Flag(FlagCode.NO_DOCUMENT, text)) for consent in consents if consent.pk in bare)


def _claimants_ages(claims: list[Claim], people: dict[int, Profile]) -> _Found:
    theirs = Claim.objects.filter(user__in={claim.user_id for claim in claims})
    dates = theirs.values_list("user", "birth_date", "profile__protection")
    children = {user for user, born, protection in dates if protection or is_child(born)}
    for claim in claims:
        warnings = claim_warnings(claim, people[claim.profile_id], was_a_child=claim.user_id in children)
        yield from ((claim, Flag(FlagCode.AGE, text)) for text in warnings)


def _rival_flag(rival: Claim) -> Flag:
    if rival.is_waiting:
        text = _("The account %(account)s also claims this profile.")
    else:
        text = _("The account %(account)s already owns this profile.")
    return Flag(FlagCode.RIVAL_CLAIM, text % {"account": rival.user})


def profile_flags(profile: Profile) -> list[Flag]:
    """Return the flags about a person: namesakes, a stated record that does not add up, and their age."""
    flags = [
        Flag(
            FlagCode.NAMESAKE,
            _("%(other)s (%(record)s) may be the same person.") % {"other": other, "record": other.record},
            profile=other,
        )
        for other in namesakes_of(profile)
    ]
    if mismatch := stated_mismatch(profile):
        flags.append(Flag(FlagCode.DOES_NOT_ADD_UP, mismatch))
    ages = {FlagCode.NO_BIRTH_DATE: unknown_age(profile), FlagCode.AGE: child_notice(profile)}
    flags += (Flag(code, text) for code, text in ages.items() if text)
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
    return _("The stated record is %(stated)s, but the bouts come to %(counted)s.") % {
        "stated": said,
        "counted": record_text(*listed),
    }
