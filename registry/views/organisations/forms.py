"""The forms that several pages of gyms and promoters share. None of them saves: services do."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common.web.edit_forms import EditForm
from registry.field_labels import FIELD_LABELS
from registry.models import GuardianConsent, Organisation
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


class GuardianFields(forms.Form):
    """A form mixin for the parent or guardian who consents for a child."""

    guardian_name = forms.CharField(label=_("Guardian’s full name"), max_length=120)
    relationship = forms.CharField(label=_("Relationship to the child"), max_length=60, required=False)
    email = forms.EmailField(label=_("Guardian’s email address"), max_length=254, required=False)
    phone = forms.CharField(label=_("Guardian’s phone number"), max_length=40, required=False)
    allows_photo = forms.BooleanField(label=_("The card may show a photo"), required=False)

    @property
    def guardian(self) -> GuardianConsent:
        return GuardianConsent(**{name: self.cleaned_data[name] for name in GuardianFields.base_fields})
