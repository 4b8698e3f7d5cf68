"""Exports a fighter's bouts as CSV or JSON, in a form that can be imported again."""

import json
from operator import attrgetter

from django.conf import settings
from django.http import HttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import override

from accounts.models import User
from common.errors import NotFound
from common.web.downloads import download
from registry.careers.own_notes import OwnNotes
from registry.enums import WAITING
from registry.models import Profile, RecordEntry
from registry.models.careers import EntrySide
from tabular import write_csv

FIELDS = [
    *("date", "result", "opponent", "method", "method_group", "round", "time", "event", "location"),
    *("discipline", "class", "kind", "notes", "status"),
]


def export_record(viewer: User | None, profile_id: int, suffix: str) -> HttpResponse:
    """Return a fighter's verified bouts as a download.

    The fighter and reviewers also get the notes, and the bouts that wait for review.
    """
    profile = Profile.objects.current().filter(pk=profile_id).first()
    sees_all = bool(viewer and profile and (viewer.is_reviewer or viewer.pk == profile.keeper_id))
    if profile is None or not (sees_all or profile.listed):
        raise NotFound(_("There is no such fighter."))
    # A waiting edit is a second telling of a bout that is listed already.
    standing = RecordEntry.objects.standing().exclude(status__in=WAITING, replaces__isnull=False)
    notes_on = OwnNotes(viewer).on if viewer and not viewer.is_reviewer else attrgetter("notes")
    # The file is for reading back, here or on another site, so it is the same in every language.
    with override(settings.LANGUAGE_CODE):
        rows = [
            _row(side, side.entry.event, side.entry.location, notes_on(side.entry))
            if sees_all
            else _row(side, side.entry.public_event, side.entry.public_location, "")
            for side in (standing if sees_all else RecordEntry.objects.public()).record_of(profile)
        ]
    if suffix == "csv":
        headings = [field.replace("_", " ").capitalize() for field in FIELDS]
        content = write_csv(headings, rows)
    else:
        document = {"fighter": profile.name, "bouts": [dict(zip(FIELDS, row, strict=True)) for row in rows]}
        content = json.dumps(document, ensure_ascii=False, indent=1).encode()
    response = download(f"{slugify(profile.name) or 'fighter'}-record.{suffix}", content)
    response["Cache-Control"] = "private, no-cache"
    return response


def _row(side: EntrySide, event: str, location: str, notes: str) -> list[str | int | None]:
    entry = side.entry
    return [
        *(entry.date.isoformat(), side.result, side.opponent_name, entry.method_label, entry.method),
        *(entry.round, entry.time, event, location),
        *(entry.discipline, entry.bout_class, entry.kind, notes, entry.status),
    ]
