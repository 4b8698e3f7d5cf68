"""Finds the subject that a request, a report or a measure is about."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from accounts.services.lookup import user_or_404
from common.api.fields import ID
from common.errors import NotFound
from moderation.models import SubjectKind
from moderation.subjects.base import Subject
from moderation.subjects.decks import DeckSubject
from moderation.subjects.events import EventSubject
from moderation.subjects.leagues import LeagueSubject
from moderation.subjects.organisations import OrganisationSubject
from moderation.subjects.players import PlayerSubject
from moderation.subjects.profiles import ProfileSubject
from moderation.subjects.shows import ShowSubject

SUBJECTS: dict[str, type[Subject[Any]]] = {
    each.kind: each
    for each in (
        PlayerSubject,
        ProfileSubject,
        DeckSubject,
        EventSubject,
        LeagueSubject,
        OrganisationSubject,
        ShowSubject,
    )
}


def find(kind: str, pk: int) -> Subject[Any] | None:
    """Return a subject as a moderator may see it, or None if it is gone."""
    return SUBJECTS[kind].load([pk]).get(pk) if kind in SUBJECTS else None


def subject_or_404(kind: str, pk: int) -> Subject[Any]:
    """Return a subject as a moderator may see it."""
    if subject := find(kind, pk):
        return subject
    raise _not_found()


def public_subject(kind: str, pk: int) -> Subject[Any]:
    """Return a subject that anybody may see. A private one is not told from one that does not exist."""
    if kind in SUBJECTS and (row := SUBJECTS[kind].public_rows().filter(pk=pk).first()):
        return SUBJECTS[kind](row)
    raise _not_found()


def id_of(kind: str, key: str) -> int:
    """Return the id of what the API calls `key`: a player's username, or anything else's id."""
    if kind == SubjectKind.PLAYER:
        return user_or_404(key).pk
    if not re.fullmatch(ID, key):
        raise _not_found()
    return int(key)


def add_subjects(rows: Sequence[Any]) -> None:
    """Give each report or measure its `subject`, or None if that is gone, in one query for each kind."""
    ids = defaultdict(set)
    for row in rows:
        ids[row.kind].add(row.subject_id)
    found = {kind: SUBJECTS[kind].load(pks) for kind, pks in ids.items()}
    for row in rows:
        row.subject = found[row.kind].get(row.subject_id)


def _not_found() -> NotFound:
    return NotFound(_("There is no such thing, or it is not public."))
