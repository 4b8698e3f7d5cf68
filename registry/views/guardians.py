"""The pages on which a child asks a guardian, and the guardian consents and withdraws."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.services.lookup import actor
from common.errors import NotFound
from common.front.limits import takes_files
from common.web import rate_limits
from common.web.links import public_url
from registry.enums import SHOWN, STANDING
from registry.guardians import links
from registry.services import guardians
from registry.uploads.protocol import MAX_BYTES
from registry.views.forms import EvidenceForm, GuardianFields, upload_field
from registry.views.my_card.form_handling import form_for, my_profile, save_through

_PAGE = require_http_methods(["GET", "HEAD", "POST"])


class InvitationForm(GuardianFields, EvidenceForm):
    agrees = forms.BooleanField(
        label=gettext_lazy("I am this child's parent or legal guardian, and I consent."),
        error_messages={"required": gettext_lazy("Tick this to give your consent.")},
    )
    file = upload_field(
        gettext_lazy("Photo or PDF"),
        gettext_lazy("Optional: a signed note or an identity document. Only reviewers see it."),
        required=False,
    )


class SignedForm(GuardianFields, EvidenceForm):
    file = upload_field(
        gettext_lazy("The signed note"),
        gettext_lazy("A photo or PDF of up to 20 MB. Only you and the reviewers can see it."),
    )


@login_required
@_PAGE
@takes_files(MAX_BYTES)
def ask_guardian(request: HttpRequest) -> HttpResponse:
    """Give a child the link for their guardian, and take a consent that was signed on paper."""
    profile = my_profile(request)
    if not profile.needs_guardian:
        raise NotFound(_("Only somebody under 18 needs a guardian's consent."))
    form = form_for(request, SignedForm)

    def send() -> None:
        guardians.give_guardian_consent(actor(request), profile, form.instance, form.new_evidence)

    if save_through(form, send):
        messages.success(request, _("Your guardian's consent is waiting for review."))
        return redirect(request.path)
    consents = profile.guardian_consents.filter(status__in=SHOWN).order_by("-pk")
    context = {
        "form": form,
        "profile": profile,
        "address": public_url(links.invitation_path(profile)),
        "is_answered": any(consent.status in STANDING for consent in consents),
        "days": links.INVITATION_DAYS,
        "consents": [(consent, links.receipt_path(consent)) for consent in consents],
    }
    return render(request, "registry/guardians/ask.html", context)


@never_cache
@_PAGE
@takes_files(MAX_BYTES)
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Tell a guardian what would be public, and take their consent."""
    if request.method == "POST":
        rate_limits.spend(request, "guardian_consents")
    profile = links.invited_for(token)
    form = form_for(request, InvitationForm)

    def send() -> None:
        guardians.give_guardian_consent(None, profile, form.instance, form.new_evidence)

    if save_through(form, send):
        return redirect(links.receipt_path(form.instance))
    context = {"form": form, "profile": profile, "is_answered": profile.guardian_consents.standing().exists()}
    return render(request, "registry/guardians/invitation.html", context)


@never_cache
@_PAGE
def receipt(request: HttpRequest, key: str) -> HttpResponse:
    """Show a guardian where their consent stands, and let them take back the photo or all of it."""
    consent = links.consent_with_key(key)
    if "withdraw" in request.POST:
        guardians.withdraw_guardian_consent(consent)
        return redirect(request.path)
    if "no_photo" in request.POST:
        guardians.forbid_photo(consent)
        messages.success(request, _("No photo will be shown."))
        return redirect(request.path)
    context = {
        "consent": consent,
        "profile": consent.profile,
        "address": public_url(request.path),
        "can_withdraw": consent.can_be_withdrawn,
        "can_forbid_photo": guardians.reach_of(consent).filter(allows_photo=True).exists(),
    }
    return render(request, "registry/guardians/receipt.html", context)


urlpatterns = [
    path("my-card/guardian/", ask_guardian, name="ask_guardian"),
    path("guardian/invitation/<str:token>/", invitation, name="guardian_invitation"),
    path("guardian/consent/<slug:key>/", receipt, name="guardian_receipt"),
]
