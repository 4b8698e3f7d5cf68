"""Keeps a roster's spreadsheet and photos for a preview, and adds its people once that is confirmed."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.core.files.base import File
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from common import audit
from common.errors import Conflict, Refused
from common.front.limits import MEGABYTE
from common.names import tidy_name
from registry.imports.findings import merged_answers
from registry.models import Membership, Organisation, RosterSheet, SheetPhoto
from registry.models.imports import PASTED
from registry.organisations.access import lock_organisation, require_gym_manager
from registry.organisations.rosters import add_people
from registry.organisations.sheets.planning import plan_sheet
from registry.organisations.sheets.reading import LIMITS, read_sheet
from registry.services import files
from registry.uploads.decoding import prepare_photo
from tabular import text_as_file
from tabular.table import clean

MOST_UNFINISHED = 5
MOST_PHOTOS = 2 * LIMITS.rows
PHOTOS_AT_ONCE = 50
BYTES_AT_ONCE = 150 * MEGABYTE
SECONDS_FOR_PHOTOS = 45
MOST_ANSWERS = 400
KEPT_FOR = timedelta(days=2)


def sheets_of(user: User, gym: Organisation) -> QuerySet[RosterSheet]:
    return gym.sheets.filter(owner=user).order_by("-pk")


def start(
    user: User, gym: Organisation, file: File[bytes] | None, text: str, encoding: str = ""
) -> RosterSheet:
    """Read a file or a pasted table, and keep what it says for a preview."""
    require_gym_manager(user, gym)
    if bool(file) == bool(text.strip()):
        raise Refused(_("Choose a file or paste a table, and not both."), code="invalid")
    if file:
        content, name = read_sheet(file.read(LIMITS.bytes + 1), encoding), _name_of(file)
    else:
        content, name = read_sheet(text_as_file(text)), PASTED
    with transaction.atomic():
        require_gym_manager(user, lock_organisation(gym))
        if sheets_of(user, gym).count() >= MOST_UNFINISHED:
            message = _("You have %(most)d unfinished spreadsheets. Confirm or discard one first.")
            raise Conflict(message % {"most": MOST_UNFINISHED}, code="too_many_imports")
        return gym.sheets.create(owner=user, source_name=name, content=content)


def _name_of(file: File[bytes]) -> str:
    return tidy_name(clean(file.name or ""))[:255] or _("A file with no name")


def add_photos(sheet: RosterSheet, uploads: Sequence[File[bytes]]) -> None:
    """Prepare photos for the sheet's people. One that cannot be read is noted, and the rest are kept."""
    if len(uploads) > PHOTOS_AT_ONCE:
        raise Refused.about("photos", _("Send up to %(most)d photos at a time.") % {"most": PHOTOS_AT_ONCE})
    if sheet.photos.count() + len(sheet.options.get("refused_photos", ())) + len(uploads) > MOST_PHOTOS:
        raise Refused.about(
            "photos", _("A spreadsheet takes %(most)d photos at most.") % {"most": MOST_PHOTOS}
        )
    prepared, refused, deadline = [], {}, time.monotonic() + SECONDS_FOR_PHOTOS
    for upload in uploads:
        try:
            if time.monotonic() > deadline:
                raise Refused(_("There was no time left to read this one. Send it again."))
            prepared.append((_name_of(upload), prepare_photo(files.read_upload(upload))))
        except Refused as error:
            refused[_name_of(upload)] = error.detail
    with transaction.atomic():
        _lock(sheet)
        refused = sheet.options.get("refused_photos", {}) | refused
        sheet.photos.filter(source_name__in=dict(prepared)).delete()
        for name, data in dict(prepared).items():
            sheet.photos.create(source_name=name, file=files.store("photos", data, ".jpg"))
            refused.pop(name, None)
        sheet.options["refused_photos"] = refused
        sheet.save()


@transaction.atomic
def answer(sheet: RosterSheet, answers: Mapping[str, str]) -> None:
    """Add to the answers given so far. An empty one takes its key back."""
    _lock(sheet)
    earlier = sheet.options.get("answers", {})
    if answers.get("table", earlier.get("table")) != earlier.get("table"):
        # What was said of one table's columns and lines says nothing of another's.
        earlier, answers = {}, {"table": answers["table"]}
    merged = merged_answers(earlier, answers)
    if len(merged) > MOST_ANSWERS:
        raise Refused.about("answers", _("That is more answers than the sheet has questions."))
    sheet.options["answers"] = merged
    sheet.save()


@transaction.atomic
def confirm(sheet: RosterSheet) -> list[Membership]:
    """Add everybody that the preview shows, or nobody, and forget the sheet."""
    _lock(sheet)
    plan = plan_sheet(sheet)
    if plan.findings.errors:
        message = _("Nobody was added. %(reason)s") % {"reason": plan.findings.errors[0].reason}
        raise Refused(message, code="unsettled")
    people = [replace(each.person, photo=_read(each.photo)) for each in plan.people]
    places = add_people(sheet.owner, sheet.gym, people)
    audit.record(sheet.owner, "roster.imported", sheet.gym, people=len(places))
    sheet.delete()
    return places


def _read(photo: SheetPhoto | None) -> bytes:
    if photo is None:
        return b""
    with photo.file.open("rb") as file:
        return bytes(file.read())


@transaction.atomic
def discard(sheet: RosterSheet) -> None:
    _lock(sheet)
    sheet.delete()


def _lock(sheet: RosterSheet) -> None:
    require_gym_manager(sheet.owner, lock_organisation(sheet.gym))
    try:
        sheet.refresh_from_db(fields=["options"])
    except RosterSheet.DoesNotExist:
        raise Conflict(_("This spreadsheet has been confirmed or discarded already.")) from None


def discard_old_sheets() -> None:
    """Delete the sheets that nobody confirmed, since they hold birth dates and photos."""
    RosterSheet.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def delete_photo_file(instance: SheetPhoto, **kwargs: Any) -> None:
    """Delete the file of a sheet's photo whose row was deleted."""
    files.discard(instance.file.name)
