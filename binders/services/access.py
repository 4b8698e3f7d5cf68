"""Decides who may see a binder, and which of its copies. Pages and the API both read through here."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.lookup import user_or_404
from binders.models import Copy, Step
from binders.models.binders import has_public_binder
from common.errors import Forbidden, NotFound

# No. 1 would tell strangers which real person is behind an account. An adult may choose to show it.
_MAY_BE_SHOWN = ~Q(acquired_by=Step.NUMBER_ONE) | Q(
    showcased_at__isnull=False, card__published=True, card__profile__protection=""
)


def is_public(owner: User) -> bool:
    """Return whether the owner has chosen to let anyone see their binder."""
    return owner.binder.public if hasattr(owner, "binder") else True


def is_open_to(viewer: User | None, owner: User) -> bool:
    return viewer == owner or (owner.is_active and not owner.is_suspended and is_public(owner))


def collector_named(viewer: User | None, username: str) -> User:
    """Return the account with this name, or refuse if the viewer may not see its binder."""
    owner = user_or_404(username)
    if not is_open_to(viewer, owner):
        raise Forbidden(_("This binder is private."), code="private_binder")
    return owner


def copies_in_binder(viewer: User | None, owner: User) -> QuerySet[Copy]:
    """Return what the viewer sees of a binder that is open to them."""
    if viewer == owner:
        return owner.copies.all()
    # As a list of at most two ids, so that the binder's own queries join no other table.
    hidden = owner.copies.filter(acquired_by=Step.NUMBER_ONE).exclude(_MAY_BE_SHOWN)
    return owner.copies.exclude(pk__in=list(hidden.values_list("pk", flat=True)))


def visible_copies(viewer: User | None) -> QuerySet[Copy]:
    """Return the copies in every binder that the viewer may see."""
    public = has_public_binder("owner") & _MAY_BE_SHOWN
    return Copy.objects.filter(public | Q(owner=viewer) if viewer else public)


def copy_to_show(viewer: User | None, copy_id: int) -> Copy:
    rows = visible_copies(viewer).select_related("owner", "card__revision", "card__profile")
    if copy := rows.filter(pk=copy_id).first():
        return copy
    raise NotFound(_("There is no such copy, or its binder is private."))
