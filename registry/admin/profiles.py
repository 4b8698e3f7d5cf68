"""The admin pages that list, add and edit profiles."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.services.lookup import actor
from common.errors import Refused
from registry.admin.base import ServiceBackedAdmin
from registry.careers.ages import is_child
from registry.enums import Consent
from registry.models import Profile
from registry.review.links import dossier_url
from registry.services import children, profiles
from registry.services.files import read_upload
from registry.views.forms import ProfileForm


class ReviewersProfileForm(ProfileForm):
    new_photo = forms.FileField(label="Photo", required=False, help_text="Replaces the one on the card.")
    remove_photo = forms.BooleanField(required=False)
    is_adult = forms.BooleanField(
        label=_("Stop treating them as a child"),
        required=False,
        help_text=_(
            "For somebody who has turned 18 and has given you their own consent, "
            "or who was never a child and whose birth date is unknown."
        ),
    )

    class Meta(ProfileForm.Meta):
        fields = (*profiles.TYPED_DETAILS, "identity_verified", "consent")
        help_texts = ProfileForm.Meta.help_texts | {
            "identity_verified": _(
                "For somebody without an account. Approving a claim does this for the rest."
            ),
            "consent": _("Record only what the person told you. Withdrawing it deletes the photo."),
        }


@admin.register(Profile)
class ProfileAdmin(ServiceBackedAdmin[Profile]):
    form = ReviewersProfileForm
    fieldsets = [
        (
            None,
            {"fields": ["name", "native_name", "nickname", "ring_names", "gym", "country", "weight_class"]},
        ),
        ("Card", {"fields": ["identity_verified", "consent", "new_photo", "remove_photo"]}),
        ("Private", {"fields": ["birth_date"]}),
        ("Stated record", {"fields": [("stated_wins", "stated_losses", "stated_draws")]}),
    ]
    list_display = ["dossier", "record", "tier", "discipline", "owner", "identity_verified", "consent"]
    list_display_links = None
    list_filter = ["tier", "consent", "identity_verified"]
    list_select_related = ["owner"]
    search_fields = ["search_text"]
    search_help_text = "A name or a ring name"
    ordering = ["search_name", "id"]
    actions = ["merge"]

    def get_fieldsets(self, request: HttpRequest, obj: Profile | None = None) -> Any:
        if obj and obj.is_protected and not is_child(obj.birth_date):
            return [*self.fieldsets, (_("Age"), {"fields": ["is_adult"]})]
        return self.fieldsets

    def get_queryset(self, request: HttpRequest) -> QuerySet[Profile]:
        return Profile.objects.current()

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return queryset.search(search_term).order_by(*self.ordering), False

    def person_of(self, row: Profile) -> int:
        return row.pk

    @admin.display(description="Name", ordering="search_name")
    def dossier(self, profile: Profile) -> str:
        return format_html('<a href="{}">{}</a>', dossier_url(profile.pk), profile.name)

    @admin.action(description="Merge two of one person")
    def merge(self, request: HttpRequest, selected: QuerySet[Profile]) -> HttpResponse | None:
        pair = list(selected.order_by("pk").values_list("pk", flat=True)[:3])
        if len(pair) != 2:
            messages.error(request, "Select exactly two profiles.")
            return None
        return redirect(reverse("admin:registry_merge", query={"keep": pair[0], "duplicate": pair[1]}))

    def save_model(self, request: HttpRequest, obj: Profile, form: Any, change: bool) -> None:
        reviewer, given, changed = actor(request), form.cleaned_data, form.changed_data
        if change:
            profiles.update_profile(reviewer, obj, **form.changed_details)
        else:
            obj.pk = profiles.create_profile(reviewer, **form.details).pk
        if "identity_verified" in changed:
            profiles.set_identity_verified(reviewer, obj, given["identity_verified"])
        if given["is_adult"]:
            children.confirm_adult(reviewer, obj)
        if "consent" in changed:
            if given["consent"] == Consent.NOT_GIVEN:
                raise Refused("Consent can be given or withdrawn, but not forgotten.")
            service = (
                profiles.give_consent if given["consent"] == Consent.GIVEN else profiles.withdraw_consent
            )
            service(reviewer, obj)
        if given["new_photo"] or given["remove_photo"]:
            profiles.set_photo(reviewer, obj, read_upload(given["new_photo"]) if given["new_photo"] else None)
