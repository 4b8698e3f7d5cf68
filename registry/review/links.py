"""Gives the admin URLs at which reviewers find people and their submissions."""

from django.urls import reverse

from registry.enums import Status
from registry.models import Submission


def dossier_url(profile_id: int) -> str:
    return reverse("admin:registry_queue_change", args=[profile_id])


def submission_url(row: Submission) -> str:
    """Return the address of a submission in its person's dossier, on the tab that shows it."""
    tab = "waiting" if row.is_waiting else "verified" if row.status == Status.VERIFIED else "closed"
    return f"{dossier_url(row.profile_ids[0])}?show={tab}#{row.noun}-{row.pk}"


def organisation_url(pk: int) -> str:
    return reverse("admin:registry_organisation_change", args=[pk])
