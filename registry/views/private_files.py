"""Serves evidence and unpublished photos, after a check of who is asking."""

from django.contrib.auth.decorators import login_required
from django.db.models.fields.files import FieldFile
from django.http import FileResponse, HttpRequest
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.services.lookup import actor
from common.errors import NotFound
from registry.models import Evidence, Profile
from registry.services.access import manages
from registry.services.evidence import SUFFIXES
from registry.services.profile_changes import must_wait, waiting_photo


@login_required
@require_safe
def evidence(request: HttpRequest, pk: int) -> FileResponse:
    return evidence_file(actor(request), pk)


@login_required
@require_safe
def photo(request: HttpRequest, pk: int) -> FileResponse:
    return photo_file(actor(request), pk)


def evidence_file(user: User, pk: int) -> FileResponse:
    """Serve a piece of evidence to whoever supplied it, or to a reviewer."""
    pieces = Evidence.objects.all() if user.is_reviewer else Evidence.objects.filter(owner=user)
    piece = pieces.exclude(file="").filter(pk=pk).first()
    if piece is None:
        raise NotFound(_("There is no such evidence, or it is not yours to see."))
    return _private(piece.file, f"evidence-{pk}", piece.content_type)


def photo_file(user: User, profile_id: int) -> FileResponse:
    """Serve a profile's photo to its keeper, a manager of their gym or a reviewer."""
    profile = Profile.objects.filter(pk=profile_id).first()
    if profile is None or not (user.is_reviewer or profile.keeper_id == user.pk or manages(user, profile_id)):
        raise NotFound(_("There is no such photo, or it is not yours to see."))
    # Whoever sent a new photo sees that one, while it waits for review.
    waiting = waiting_photo(profile) if must_wait(user, profile) else None
    photo = waiting.file if waiting else profile.photo
    if not photo:
        raise NotFound(_("There is no such photo, or it is not yours to see."))
    return _private(photo, f"photo-{profile_id}", "image/jpeg")


def roster_photo(photo: FieldFile) -> FileResponse:
    """Serve a photo that a gym sent, and that is not on a profile yet. The caller checks who may see it."""
    if not photo:
        raise NotFound(_("There is no such photo."))
    return _private(photo, "photo", "image/jpeg")


def _private(file: FieldFile, name: str, content_type: str) -> FileResponse:
    try:
        opened = file.open("rb")
    except FileNotFoundError:
        raise NotFound(_("That file is missing from the site's uploads."), code="file_missing") from None
    headers = {"Cache-Control": "private, no-store"}
    return FileResponse(
        opened, filename=name + SUFFIXES[content_type], content_type=content_type, headers=headers
    )
