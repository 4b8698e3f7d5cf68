"""Finds the parts of the registry that are an account's own, and not ones it handled as a reviewer."""

from django.db.models import Q, QuerySet

from accounts.models import User
from registry.models import CAREER_PARTS, Claim, Evidence, GuardianConsent, Submission
from registry.services.access import kept_profile


def profiles_claimed(user: User) -> set[int]:
    """Return the ids of every profile that the account has ever claimed or registered."""
    kept = kept_profile(user)
    return {*user.claims.values_list("profile", flat=True), *([kept.pk] if kept else [])}


def own_evidence(user: User) -> QuerySet[Evidence]:
    """Return the evidence that the account supplied, except what others' careers or a gym rest on."""
    claimed = profiles_claimed(user)
    about_others = Q(
        pk__in=Evidence.objects.filter(owner=user, claim_set__in=Claim.objects.exclude(user=user))
    )
    models: list[type[Submission]] = [GuardianConsent, *CAREER_PARTS]
    for model in models:
        others = model.objects.filter(evidence__owner=user).exclude(pk__in=model.objects.about(*claimed))
        about_others |= Q(pk__in=others.values("evidence"))
    mine = Evidence.objects.filter(owner=user, organisation_set=None, membership_set=None, showsheet_set=None)
    return mine.exclude(about_others)
