"""The forms for a gym's or promoter's details, which the pages and the admin share."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common.web.edit_forms import EditForm
from registry.field_labels import FIELD_LABELS
from registry.models import Organisation
from registry.organisations.managing import DETAILS
from registry.views.forms import BlankChoiceLabels


class OrganisationForm(BlankChoiceLabels, forms.ModelForm[Organisation]):
    website = forms.URLField(label=_("Website"), required=False, max_length=200, assume_scheme="https")

    class Meta:
        model = Organisation
        fields = DETAILS
        labels = FIELD_LABELS
        widgets = {"country": forms.Select}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A browser would refuse an address typed without its scheme.
        self.fields["website"].widget = forms.TextInput(attrs={"inputmode": "url", "autocapitalize": "off"})

    @property
    def details(self) -> dict[str, Any]:
        return {field: self.cleaned_data[field] for field in DETAILS}


class OrganisationEditForm(EditForm, OrganisationForm):
    @property
    def changed_details(self) -> dict[str, str]:
        return {field: value for field, value in self.details.items() if field in self.changed_data}
