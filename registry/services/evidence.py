"""Checks and stores the links, photos and PDFs that back a submission."""

from collections.abc import Sequence
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.files.base import File
from django.core.validators import URLValidator
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from common import audit
from common.errors import Forbidden, Refused
from registry.models import Evidence, Membership, Organisation, ShowSheet, Submission
from registry.services import files
from registry.services.access import is_own_submission
from registry.uploads.decoding import decode
from registry.uploads.protocol import Job

MOST_PIECES = 10
MOST_URL_LENGTH = 500
SUFFIXES = {"application/pdf": ".pdf", "image/jpeg": ".jpg"}


class NewEvidence(NamedTuple):
    """A piece of evidence that has been checked and is not yet stored."""

    url: str = ""
    data: bytes = b""
    content_type: str = ""


def link_evidence(url: str) -> NewEvidence:
    """Return a web address as evidence, or refuse it. "https://" is added if it has no scheme."""
    url = url if "://" in url or "." not in url.partition(":")[0] else f"https://{url}"
    try:
        URLValidator(schemes=["http", "https"])(url)
    except ValidationError:
        raise Refused.about(
            "link", _("That is not a web address. Copy it from the browser's address bar.")
        ) from None
    if len(url) > MOST_URL_LENGTH:
        raise Refused.about(
            "link", _("A link can have %(most)s characters at most.") % {"most": MOST_URL_LENGTH}
        )
    return NewEvidence(url=url)


def file_evidence(upload: File[bytes]) -> NewEvidence:
    """Return a PDF as it is, and a picture as a JPEG or, if it has several pages, as a PDF.

    The content decides what a file is, never its name.
    """
    data = files.read_upload(upload)
    if not files.is_pdf(data):
        data = decode(Job.SCAN, data)
    return NewEvidence(data=data, content_type="application/pdf" if files.is_pdf(data) else "image/jpeg")


@transaction.atomic
def add_evidence(user: User, submission: Submission, evidence: Sequence[NewEvidence]) -> list[Evidence]:
    if not (user.is_reviewer or is_own_submission(user, submission)):
        raise Forbidden(_("Only the person concerned, or a reviewer, can add evidence."))
    if not evidence:
        raise Refused.about("file", _("Give a link or a file."))
    pieces = store_evidence(user, submission, evidence)
    audit.record(user, "evidence.added", submission, evidence=[piece.pk for piece in pieces])
    return pieces


def store_evidence(
    user: User | None,
    submission: Submission | ShowSheet | Organisation | Membership,
    evidence: Sequence[NewEvidence],
) -> list[Evidence]:
    """Store evidence and attach it to a submission. The caller checks permission and audits."""
    if not evidence:
        return []
    if submission.evidence.filter(owner=user).count() + len(evidence) > MOST_PIECES:
        raise Refused.about(
            "file", _("One submission takes %(most)s pieces of evidence at most.") % {"most": MOST_PIECES}
        )
    pieces = Evidence.objects.bulk_create(
        Evidence(
            owner=user,
            url=piece.url,
            file=files.store("evidence", piece.data, SUFFIXES[piece.content_type]) if piece.data else "",
            content_type=piece.content_type,
        )
        for piece in evidence
    )
    submission.evidence.add(*pieces)
    return pieces


def delete_file(instance: Evidence, **kwargs: object) -> None:
    """Delete the file of a piece of evidence whose row was deleted."""
    files.discard(instance.file.name)
