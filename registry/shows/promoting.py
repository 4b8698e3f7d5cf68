"""Lets a promoter's managers list a show, and draft and send its bill and its results."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.core.files.base import File
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from common import audit
from common.errors import Conflict, Refused
from registry.imports.findings import merged_answers
from registry.imports.reading.show_sheet import LIMITS
from registry.models import Evidence, Organisation, Profile, Show, ShowBout, ShowCorner, ShowSheet
from registry.models.shows import SheetKind, SheetStatus
from registry.organisations.access import lock_organisation, require_manager
from registry.services.evidence import NewEvidence, store_evidence
from registry.services.validation import validate
from registry.shows.access import lock_sheet, lock_show, require_promoter
from registry.shows.previews import Preview, preview_of
from registry.shows.reviewing import approve_by_trust
from tabular import text_as_file

MOST_ANSWERS = 1000
TYPED_FIELDS = ("red", "blue", "winner", "method", "round", "time", "discipline", "bout_class", "kind")
"""The fields of a bout that is typed in. Each is also a heading that a sheet may have."""
WINNERS = [
    ("red", gettext_lazy("Red")),
    ("blue", gettext_lazy("Blue")),
    ("draw", gettext_lazy("Draw")),
    ("no_contest", gettext_lazy("No contest")),
]


@transaction.atomic
def create_show(user: User, promoter: Organisation, details: Mapping[str, Any]) -> Show:
    """List a show, which is public as soon as its promoter is."""
    require_promoter(user, lock_organisation(promoter))
    show = Show(promoter=promoter, **details)
    _check(show)
    show.save()
    audit.record(user, "show.listed", show)
    return show


def _check(show: Show) -> None:
    validate(show)
    if show.promoter.shows.filter(name=show.name, date=show.date).exclude(pk=show.pk).exists():
        raise Refused.about("name", _("You have listed a show of this name on this day already."), "repeated")


@transaction.atomic
def edit_show(user: User, show: Show, changes: Mapping[str, Any]) -> ShowSheet | None:
    """Change a show. Once results are sent, a new name, date or place goes with them to a reviewer.

    Return that correction, if there is one.
    """
    require_promoter(user, lock_show(show).promoter)
    results = current_results(show)
    edited = Show(pk=show.pk, promoter=show.promoter, discipline=show.discipline, bout_class=show.bout_class)
    for field, value in {**(results or show).details, **changes}.items():
        setattr(edited, field, value)
    _check(edited)
    if results:
        _require_has_happened(edited)
    is_on_records = show.sheets.filter(kind=SheetKind.RESULTS, status=SheetStatus.PUBLISHED).exists()
    at_once = {"discipline": edited.discipline, "bout_class": edited.bout_class}
    Show.objects.filter(pk=show.pk).update(**at_once, **({} if is_on_records else edited.details))
    show.sheets.filter(status=SheetStatus.DRAFT).update(**edited.details)
    audit.record(user, "show.edited", show)
    correction = _send_again(user, results, edited) if results and results.details != edited.details else None
    lock_show(show)
    return correction


def current_results(show: Show) -> ShowSheet | None:
    """Return the results that wait for a reviewer or, failing that, the published ones."""
    current = (SheetStatus.PENDING, SheetStatus.PUBLISHED)
    return show.sheets.filter(kind=SheetKind.RESULTS, status__in=current).first()


def last_show_without_results(promoter: Organisation) -> Show | None:
    """Return the promoter's latest show that has happened, and whose results are still to be sent."""
    sent = ShowSheet.objects.filter(kind=SheetKind.RESULTS).exclude(status=SheetStatus.DRAFT)
    return (
        promoter.shows.filter(date__lte=timezone.localdate()).exclude(sheets__in=sent).order_by("date").last()
    )


def _send_again(user: User, results: ShowSheet, edited: Show) -> ShowSheet:
    results.show.sheets.filter(status=SheetStatus.PENDING).update(status=SheetStatus.SUPERSEDED)
    sheet = ShowSheet.objects.create(
        show=results.show, kind=results.kind, status=SheetStatus.PENDING, sent_by=user, **edited.details
    )
    sheet.evidence.set(results.evidence.all())
    for old in results.bouts_with_corners():
        bout = ShowBout.objects.create(sheet=sheet, number=old.number, **old.facts)
        for corner in old.corners.all():
            corner.pk, corner.bout, corner.tier_before, corner.tier_after = None, bout, "", ""
            corner.save()
    audit.record(user, "sheet.sent", sheet)
    approve_by_trust(user, sheet)
    return sheet


@transaction.atomic
def delete_show(user: User, show: Show) -> None:
    """Delete a show whose results have never counted."""
    require_manager(user, lock_show(show).promoter)
    if has_counted(show):
        message = _("Its results have been on fighters' records. Send a correction, or ask a reviewer.")
        raise Conflict(message, code="has_results")
    audit.record(user, "show.deleted", show)
    delete_sheets(show.sheets.all())
    show.delete()


def has_counted(show: Show) -> bool:
    """Return whether the show's results are, or have been, on fighters' records."""
    counted = (SheetStatus.PUBLISHED, SheetStatus.REVOKED)
    return show.sheets.filter(kind=SheetKind.RESULTS, status__in=counted).exists()


class Source(NamedTuple):
    """What a sheet is read from."""

    data: bytes
    typed_bouts: list[dict[str, str]]


def source_of(file: File[bytes] | None, text: str, bouts: Sequence[Mapping[str, Any]] = ()) -> Source:
    """Return a sheet's source, from whichever one was given: a file, a pasted table or typed bouts."""
    if [bool(file), bool(text.strip()), bool(bouts)].count(True) != 1:
        raise Refused(
            _("Give the bouts in one way: as a file, as a pasted table, or typed in."), code="invalid"
        )
    rows = [{field: str(bout.get(field) or "") for field in TYPED_FIELDS} for bout in bouts]
    data = file.read(LIMITS.bytes + 1) if file else text_as_file(json.dumps(rows) if rows else f"{text}\n")
    LIMITS.check_size(len(data))
    return Source(data, rows)


@transaction.atomic
def start_sheet(
    user: User, show: Show, kind: str, source: Source, evidence: Sequence[NewEvidence] = ()
) -> ShowSheet:
    """Keep a draft to preview, in place of any other. Results with no evidence take the last sheet's."""
    require_promoter(user, lock_show(show).promoter)
    sheet = ShowSheet(show=show, kind=kind, sent_by=user, typed_bouts=source.typed_bouts)
    sheet.source = b64encode(source.data).decode()
    for field, value in (current_results(show) or show).details.items():
        setattr(sheet, field, value)
    earlier = show.sheets.filter(kind=kind)
    last = None if evidence else earlier.filter(evidence__isnull=False).first()
    inherited = list(last.evidence.all()) if last else []
    if not sheet.is_bill:
        _require_has_happened(sheet)
        if not (evidence or inherited):
            message = _("Add one piece of evidence, such as the signed results or a link to a report.")
            raise Refused.about("link", message, "no_evidence")
    # The draft gives up its place first, and is deleted once its evidence has been handed on.
    drafts = list(earlier.filter(status=SheetStatus.DRAFT).values_list("pk", flat=True))
    earlier.filter(pk__in=drafts).update(status=SheetStatus.SUPERSEDED)
    sheet.save()
    sheet.evidence.set(inherited)
    store_evidence(user, sheet, evidence)
    delete_sheets(earlier.filter(pk__in=drafts))
    return sheet


def _require_has_happened(show: Show | ShowSheet) -> None:
    if show.is_upcoming:
        message = _("A show that is still to come has a bill, and no results. Check its date.")
        raise Refused.about("date", message, "upcoming")


@transaction.atomic
def answer(user: User, sheet: ShowSheet, answers: Mapping[str, str]) -> None:
    """Add answers to a draft's. An empty one takes its key back."""
    require_promoter(user, sheet.show.promoter)
    sheet.answers = merged_answers(lock_sheet(sheet, SheetStatus.DRAFT).answers, answers)
    if len(sheet.answers) > MOST_ANSWERS:
        raise Refused.about("answers", _("A sheet takes %(most)d answers at most.") % {"most": MOST_ANSWERS})
    sheet.save()


def send(user: User, sheet: ShowSheet) -> None:
    """Publish a draft bill, or send draft results to the reviewers: every bout, or none."""
    require_promoter(user, sheet.show.promoter)
    if sheet.status != SheetStatus.DRAFT:
        raise Conflict(_("This sheet has been sent already."), code="wrong_status")
    read_with, preview = (sheet.answers, sheet.details), preview_of(sheet)
    if errors := preview.findings.errors:
        raise Refused(_("This cannot be sent yet. %(why)s") % {"why": errors[0].reason}, code="unsettled")
    with transaction.atomic():
        require_promoter(user, lock_sheet(sheet, SheetStatus.DRAFT).show.promoter)
        chosen = Profile.objects.filter(pk__in=[person.profile_id for person in preview.people])
        if read_with != (sheet.answers, sheet.details) or chosen.exclude(merged_into=None).exists():
            raise Conflict(_("This sheet was changed meanwhile. Check it again."), code="stale_sheet")
        _store(user, sheet, preview)


def _store(user: User, sheet: ShowSheet, preview: Preview) -> None:
    status = SheetStatus.PUBLISHED if sheet.is_bill else SheetStatus.PENDING
    replaced = sheet.show.sheets.filter(kind=sheet.kind, status=status)
    if sheet.is_bill:
        delete_sheets(replaced)
    else:
        _require_has_happened(sheet)
        replaced.update(status=SheetStatus.SUPERSEDED)
    sheet.status, sheet.sent_by, sheet.sent_at = status, user, timezone.now()
    sheet.source, sheet.typed_bouts, sheet.answers = "", [], {}
    sheet.save()
    ShowBout.objects.bulk_create(each.bout for each in preview.bouts)
    ShowCorner.objects.bulk_create(
        person.corner(each.bout, is_blue=person is each.blue)
        for each in preview.bouts
        for person in (each.red, each.blue)
    )
    audit.record(user, "sheet.sent", sheet, bouts=len(preview.bouts))
    if not sheet.is_bill:
        approve_by_trust(user, sheet)


@transaction.atomic
def discard(user: User, sheet: ShowSheet) -> None:
    """Delete a draft, results that still wait, or a bill."""
    require_manager(user, sheet.show.promoter)
    lock_sheet(sheet, SheetStatus.DRAFT, SheetStatus.PUBLISHED if sheet.is_bill else SheetStatus.PENDING)
    if sheet.status != SheetStatus.DRAFT:
        audit.record(user, "show.sheet_withdrawn", sheet.show, sheet=sheet.pk)
    delete_sheets(ShowSheet.objects.filter(pk=sheet.pk))


def delete_sheets(sheets: QuerySet[ShowSheet]) -> None:
    """Delete sheets that never counted, and the evidence that nothing else rests on."""
    evidence = list(Evidence.objects.filter(showsheet_set__in=sheets).values_list("pk", flat=True))
    sheets.delete()
    Evidence.objects.filter(pk__in=evidence, showsheet_set=None, recordentry_set=None).delete()
