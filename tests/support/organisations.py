"""Fictional gyms and promoters."""

from registry.models import Organisation


def verified_organisation(reviewer, manager, name="Harbour Gym", kind="gym", **details):
    organisation = Organisation.objects.create(name=name, kind=kind, status="verified", **details)
    organisation.managers.add(manager)
    return organisation
