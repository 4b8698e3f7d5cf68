"""The admin's search box for choosing a person, labelled so that namesakes can be told apart."""

import re
from typing import Any

from django import forms
from django.contrib.admin.views.autocomplete import AutocompleteJsonView
from django.contrib.admin.widgets import AutocompleteSelect
from django.urls import reverse

from common.api.fields import ID
from registry.models import Profile


def label_with_details(profile: Profile) -> str:
    """Return a person's name with the record, discipline, gym and number that tell namesakes apart."""
    details = (profile.record, profile.get_discipline_display(), profile.gym, f"no. {profile.pk}")
    return f"{profile.name} ({', '.join(filter(None, details))})"


class PeopleSearch(AutocompleteJsonView):
    def serialize_result(self, obj: Any, to_field_name: str) -> dict[str, str]:
        return {"id": str(obj.pk), "text": label_with_details(obj)}


class PersonPicker(AutocompleteSelect):
    @property
    def media(self) -> forms.Media:
        # Listing Django's script first makes ours load after it.
        return super().media + forms.Media(js=["admin/js/autocomplete.js", "js/person-picker.js"])

    def get_url(self) -> str:
        return reverse("admin:registry_people")

    def optgroups(self, name: str, value: Any, attrs: Any = None) -> Any:
        # Django looks up whatever was sent, even when the form has found that it is not an id.
        return super().optgroups(name, [each for each in value if re.fullmatch(ID, each)], attrs)


class PersonField(forms.ModelChoiceField[Profile]):
    def label_from_instance(self, obj: Profile) -> str:
        return label_with_details(obj)
