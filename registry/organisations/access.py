"""Checks who may act for a gym or a promoter, and who may review one."""

from django.utils.translation import gettext as _

from accounts.models import User
from common.errors import Conflict, Forbidden, NotFound
from registry.enums import Status
from registry.models import Organisation
from registry.services.access import require_reviewer


def is_manager(user: User, organisation: Organisation) -> bool:
    return user.is_authenticated and organisation.managers.filter(pk=user.pk).exists()


def require_manager(user: User, organisation: Organisation) -> None:
    """Refuse unless the user manages the organisation. Reviewers and administrators are refused too."""
    if not is_manager(user, organisation):
        raise Forbidden(_("Only a manager of this gym or promoter can do that."), code="not_manager")


def require_standing(organisation: Organisation) -> None:
    """Refuse unless the organisation is verified, or waits to be."""
    if organisation.status not in (Status.PENDING, Status.VERIFIED):
        message = _("A reviewer has turned %(name)s down. Answer their reason and send it for review again.")
        raise Conflict(message % {"name": organisation}, code="organisation_refused")


def require_outside_reviewer(user: User, organisation: Organisation) -> None:
    """Refuse unless the user is a reviewer who does not manage the organisation."""
    require_reviewer(user)
    if is_manager(user, organisation):
        raise Forbidden(
            _("Nobody reviews a gym or promoter that they manage. Leave this to another reviewer."),
            code="own_organisation",
        )


def lock_organisation(organisation: Organisation) -> Organisation:
    """Lock the organisation, and bring the caller's copy up to date. Lock it before any profile."""
    organisation.refresh_from_db(from_queryset=Organisation.objects.select_for_update(no_key=True))
    return organisation


def organisation_for(user: User | None, pk: int) -> Organisation:
    """Return an organisation that is public or the user's own. Reviewers see them all."""
    organisation = Organisation.objects.filter(pk=pk).first()
    if organisation and organisation.is_verified:
        return organisation
    if organisation and user and (user.is_reviewer or is_manager(user, organisation)):
        return organisation
    raise NotFound(_("There is no such gym or promoter, or it is not verified yet."))


def managed_organisation(user: User, pk: int) -> Organisation:
    organisation = organisation_for(user, pk)
    require_manager(user, organisation)
    return organisation


def managed_gym(user: User, pk: int) -> Organisation:
    """Return a gym whose roster the user may see and change now."""
    gym = organisation_for(user, pk)
    require_gym_manager(user, gym)
    return gym


def require_gym_manager(user: User, gym: Organisation) -> None:
    require_manager(user, gym)
    if not gym.is_gym:
        raise NotFound(_("A promoter has no roster."), code="not_a_gym")
    require_standing(gym)
