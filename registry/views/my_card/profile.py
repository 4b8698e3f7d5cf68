"""The pages where a person registers or claims a profile, and edits its details, photo and consent."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.services.lookup import actor
from common.front.limits import takes_files
from common.web.edit_forms import EditForm
from registry.enums import Consent
from registry.services import children, claims, profiles
from registry.services.files import read_upload
from registry.services.profile_changes import as_edited, waiting_details, waiting_photo
from registry.uploads.protocol import MAX_BYTES
from registry.views.forms import ClaimForm, ProfileForm, upload_field
from registry.views.my_card.form_handling import form_for, my_profile, save_through
from registry.views.my_card.overview import search_text

_WAITS = _("That is saved. A reviewer checks a new photo, name or gym, and until then the old one shows.")


class RegistrationForm(ProfileForm, ClaimForm):
    pass


class ProfileEditForm(EditForm, ProfileForm):
    pass


class PhotoForm(forms.Form):
    file = upload_field(
        _("Photo"), _("Up to 20 MB, straight from your phone. Head and shoulders work best."), takes_pdf=False
    )


@login_required
@takes_files(MAX_BYTES)
def register(request: HttpRequest) -> HttpResponse:
    if actor(request).is_guest:
        return redirect("registry:mine")
    form = form_for(request, RegistrationForm, initial={"name": search_text(request)})
    if save_through(form, lambda: claims.register(actor(request), **form.details | form.claim)):
        messages.success(
            request, gettext("You are registered. Add your career while a reviewer confirms who you are.")
        )
        return redirect("registry:mine")
    return render(request, "registry/my_card/register.html", {"form": form})


@login_required
@takes_files(MAX_BYTES)
def claim(request: HttpRequest, pk: int) -> HttpResponse:
    if actor(request).is_guest:
        return redirect("registry:mine")
    profile = get_object_or_404(claims.claimable(), pk=pk)
    form = form_for(request, ClaimForm)
    if save_through(form, lambda: claims.claim_profile(actor(request), profile, **form.claim)):
        return redirect("registry:mine")
    return render(request, "registry/my_card/claim.html", {"form": form, "profile": profile})


@login_required
def edit_profile(request: HttpRequest) -> HttpResponse:
    profile = my_profile(request)
    form = form_for(request, ProfileEditForm, instance=as_edited(actor(request), profile))
    for field, reason in profiles.locked_names(profile).items():
        form.fields[field].disabled, form.fields[field].help_text = True, reason
    if reason := children.locked_birth_date(profile):
        form.fields["birth_date"].disabled, form.fields["birth_date"].help_text = True, reason
    if save_through(form, lambda: profiles.update_profile(actor(request), profile, **form.changed_details)):
        messages.success(request, _WAITS if waiting_details(profile) else gettext("Your profile is saved."))
        return redirect("registry:mine")
    return render(request, "registry/my_card/profile.html", {"form": form})


@login_required
@takes_files(MAX_BYTES)
def edit_photo(request: HttpRequest) -> HttpResponse:
    user, profile = actor(request), my_profile(request)
    if "remove" in request.POST:
        profiles.set_photo(user, profile, None)
        messages.success(request, gettext("Your photo is deleted."))
        return redirect("registry:mine")
    form = form_for(request, PhotoForm)
    if save_through(form, lambda: profiles.set_photo(user, profile, read_upload(form.cleaned_data["file"]))):
        messages.success(request, _WAITS if waiting_photo(profile) else gettext("Your photo is saved."))
        return redirect("registry:mine")
    return render(
        request,
        "registry/my_card/photo.html",
        {"form": form, "profile": profile, "waiting": waiting_photo(profile)},
    )


@login_required
def consent(request: HttpRequest) -> HttpResponse:
    profile = my_profile(request)
    match request.POST.get("consent"):
        case Consent.GIVEN:
            profiles.give_consent(actor(request), profile)
            messages.success(request, gettext("You have given your consent."))
        case Consent.WITHDRAWN:
            profiles.withdraw_consent(actor(request), profile)
            messages.success(
                request, gettext("Your consent is withdrawn. Your name and photo are no longer shown.")
            )
        case _:
            return render(request, "registry/my_card/consent.html", {"profile": profile})
    return redirect("registry:mine")
