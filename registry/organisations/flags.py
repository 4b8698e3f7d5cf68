"""Finds what a reviewer of a gym should look at twice. A flag never decides anything."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from registry.enums import STANDING
from registry.models import Membership, Organisation
from registry.organisations.matching import MOST_MATCHES, gym_names_alike
from registry.organisations.reviewing import Candidate
from registry.review.flags import Flag, FlagCode, flags_of, profile_flags


def organisations_like(organisation: Organisation) -> list[Organisation]:
    """Return the others of its kind that it may be, or be passing for."""
    others = Organisation.objects.filter(kind=organisation.kind, status__in=STANDING).exclude(
        pk=organisation.pk
    )
    return [other for other in others if gym_names_alike(other.name, organisation.name)][:MOST_MATCHES]


def candidate_flags(candidates: Sequence[Candidate]) -> list[list[Flag]]:
    """Return the flags of each candidate: about their consent, their profile and what was sent for them."""
    found = flags_of([submission for candidate in candidates for submission in candidate.submissions])
    return [
        [
            *_consent_flags(place),
            # A child's protection is no cause for doubt, and the guardian's consent is listed beside it.
            *(flag for flag in profile_flags(place.profile) if flag.code is not FlagCode.AGE),
            *(flag for submission in submissions for flag in found[submission]),
        ]
        for place, submissions in candidates
    ]


def _consent_flags(place: Membership) -> Iterator[Flag]:
    if place.consented_from_manager:
        text = _("The consent came from a phone on which one of the gym's managers was logged in.")
        yield Flag(FlagCode.DOUBTFUL_CONSENT, text)
    if not place.is_joined:
        text = _("The profile was here before the gym. Confirming lets the gym see it all and add to it.")
        yield Flag(FlagCode.EXISTING_PROFILE, text)
