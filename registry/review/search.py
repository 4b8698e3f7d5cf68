"""Searches submissions by words, for the admin and the API alike."""

from django.db.models import Q

from registry.models import Profile, RecordEntry, Submission
from registry.models.search_columns import search_key


def search_filter(model: type[Submission], text: str) -> Q:
    """Return a filter for submissions about a person of this name, and bouts at an event of this name."""
    people = Profile.objects.search(text)
    found = Q(*((f"{side}__in", people) for side in model.sides), _connector=Q.OR)
    return found | Q(search_event__contains=search_key(text)) if model is RecordEntry else found
