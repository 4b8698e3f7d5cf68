"""Puts audit entries into words, in a number of queries that does not depend on how many there are."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from common.models import AuditEntry, AuditReason
from operations.audit_log.subjects import LOOKUPS, Subject, player_url
from operations.audit_log.wording import action_in_words, details_in_words, kind_in_words
from registry.models import SUBMISSIONS, Profile
from registry.review.links import dossier_url
from tournaments.models import Entry
from tournaments.reports.event_log import texts_of

_EVENT = "tournaments.tournament"
_MOST_ENTRANTS = 8
# The keys of a line's `data` that hold a profile's id, by its `subject_type`.
PROFILE_KEYS: dict[str, tuple[str, ...]] = {
    model._meta.label_lower: ("profile",) for model in SUBMISSIONS
} | {
    "registry.recordentry": ("profile", "opponent", "before"),
    "registry.profile": ("into",),
}


class NamedPerson(NamedTuple):
    name: str
    path: str = ""
    profile: int | None = None


class AuditLine(NamedTuple):
    what: str
    subject: str
    path: str
    people: list[NamedPerson]
    details: str
    reason: str


def add_lines(entries: Sequence[Any]) -> None:
    """Give each audit entry its `AuditLine`, as the attribute `line`."""
    subjects = _subjects_of(entries)
    people = _people_of(entries, subjects)
    reasons = dict(AuditReason.objects.filter(entry__in=entries).values_list("entry", "text"))
    of_events = [entry for entry in entries if entry.subject_type == _EVENT]
    event_texts = dict(zip(of_events, texts_of(of_events), strict=True))
    for entry in entries:
        entry.line = AuditLine(
            action_in_words(entry.action),
            subjects[entry].text or _unnamed(entry),
            subjects[entry].path,
            people[entry],
            event_texts.get(entry) or _details(entry),
            reasons.get(entry.pk, ""),
        )


def _subjects_of(entries: Sequence[AuditEntry]) -> dict[AuditEntry, Subject]:
    ids = defaultdict(set)
    for entry in entries:
        if entry.subject_type in LOOKUPS:
            ids[entry.subject_type].add(int(entry.subject_id))
    found = {
        (kind, str(pk)): subject for kind, pks in ids.items() for pk, subject in LOOKUPS[kind](pks).items()
    }
    return {entry: found.get((entry.subject_type, entry.subject_id), Subject("")) for entry in entries}


def _unnamed(entry: AuditEntry) -> str:
    text = _("%(kind)s %(id)s, since deleted") if entry.subject_type in LOOKUPS else "%(kind)s %(id)s"
    return text % {"kind": kind_in_words(entry.subject_type), "id": entry.subject_id}


def _people_of(
    entries: Sequence[AuditEntry], subjects: dict[AuditEntry, Subject]
) -> dict[AuditEntry, list[NamedPerson]]:
    profile_ids = {e: [*subjects[e].profile_ids, *_ids(e, _profile_keys(e))] for e in entries}
    user_ids = {e: [*subjects[e].user_ids, *_ids(e, ["user"])] for e in entries}
    entrant_ids = {
        e: _ids(e, ["entry", "entries", "sides"])[:_MOST_ENTRANTS] if e.subject_type == _EVENT else []
        for e in entries
    }
    profiles = Profile.objects.select_related("merged_into").in_bulk(set().union(*profile_ids.values()))
    users = User.objects.in_bulk(set().union(*user_ids.values()))
    entrants = Entry.objects.select_related("user").in_bulk(set().union(*entrant_ids.values()))
    people = {}
    for entry in entries:
        fighters = (profiles[pk].merged_into or profiles[pk] for pk in profile_ids[entry] if pk in profiles)
        found = [
            *(NamedPerson(fighter.name, dossier_url(fighter.pk), fighter.pk) for fighter in fighters),
            *(
                NamedPerson(users[pk].shown_name, player_url(users[pk]))
                for pk in user_ids[entry]
                if pk in users
            ),
            *(NamedPerson(entrants[pk].name) for pk in entrant_ids[entry] if pk in entrants),
        ]
        people[entry] = list(dict.fromkeys(found))
    return people


def _profile_keys(entry: AuditEntry) -> tuple[str, ...]:
    return PROFILE_KEYS.get(entry.subject_type, ())


def _ids(entry: AuditEntry, keys: Iterable[str]) -> list[int]:
    values = (entry.data.get(key) for key in keys)
    listed = (each for value in values for each in (value if isinstance(value, list) else [value]))
    return [pk for pk in listed if isinstance(pk, int)]


def _details(entry: AuditEntry) -> str:
    people = {"user", *_profile_keys(entry)}
    return details_in_words(
        entry.action, {key: value for key, value in entry.data.items() if key not in people}
    )
