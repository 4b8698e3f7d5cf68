"""Digests of what a reviewer is shown. A page posts one back, so that a change made meanwhile is noticed."""

from hashlib import sha256

from registry.models import Profile
from registry.services.profiles import TYPED_DETAILS


def digest(*shown: object) -> str:
    """Return a short digest of some plain values."""
    return sha256(repr(shown).encode()).hexdigest()[:16]


def profile_version(profile: Profile) -> str:
    """Return a digest of the details and the photo that verifying a person would publish."""
    details = [str(getattr(profile, field)) for field in TYPED_DETAILS]
    return digest(details, profile.search_ring_names, profile.photo.name)
