"""Checks who may import what: a member into their own profile or their gym's, and a reviewer anything."""

from dataclasses import replace

from django.utils.translation import gettext as _

from accounts.models import User
from common.errors import Forbidden
from games.text import fold
from registry.imports.findings import Options
from registry.imports.planning.people import profile_id_in
from registry.models import Profile
from registry.services.access import is_still_reviewer, kept_profile, managed_places


def permitted_options(user: User, options: Options, *, verify: bool) -> Options:
    """Return the options as this account may use them, or refuse. A member's must name one profile."""
    if is_still_reviewer(user):
        return options
    if verify:
        raise Forbidden(_("Only a reviewer can vouch for an import."))
    if place := managed_places(user).filter(profile=profile_id_in(options.fighter) or 0).first():
        return replace(options, fighter=name_with_id(place.profile))
    own = kept_profile(user)
    if own is None:
        raise Forbidden(
            _("Register or claim your profile first. Then you can import your record."), code="no_profile"
        )
    if (
        options.fighter
        and profile_id_in(options.fighter) != own.pk
        and fold(options.fighter) != fold(own.name)
    ):
        raise Forbidden(_("You can import only into your own profile."))
    return replace(options, fighter=name_with_id(own))


def name_with_id(profile: Profile) -> str:
    """Return the text that names one profile beyond doubt, such as `Mara Quill [12]`."""
    return f"{profile.name} [{profile.pk}]"
