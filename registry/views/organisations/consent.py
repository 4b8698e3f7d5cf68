"""The pages where a gym collects consent, and the page that each person's QR code opens."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.services.lookup import actor, viewer
from common.front.limits import takes_files
from common.web import rate_limits
from common.web.forms import DayInput
from common.web.links import public_url
from registry.models import GuardianConsent, Membership, Organisation
from registry.organisations import consenting
from registry.organisations.access import managed_gym
from registry.organisations.stages import RosterLine, Stage, roster_of
from registry.services.evidence import file_evidence
from registry.uploads.protocol import MAX_BYTES
from registry.views.forms import ClaimForm, GuardianFields, upload_field
from registry.views.my_card.form_handling import form_for, save_through


class SignedForm(forms.Form):
    people = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Who signed?"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": gettext_lazy("Tick the people who signed.")},
    )
    file = upload_field(
        gettext_lazy("Photo or PDF of the signed forms"),
        gettext_lazy("Up to 20 MB. Only you and the reviewers can see it."),
    )

    def __init__(self, *args: Any, lines: list[RosterLine], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["people"].choices = [(line.place.pk, line.name) for line in lines]  # type: ignore[attr-defined]


class GuardiansSignedForm(SignedForm, GuardianFields):
    pass


class ConsentForm(forms.Form):
    birth_date = forms.DateField(
        label=gettext_lazy("Your date of birth"),
        help_text=gettext_lazy("Only your gym and the reviewers see it."),
        widget=DayInput,
    )
    agrees = forms.BooleanField(label=gettext_lazy("This is me, and I agree"))


class GuardiansConsentForm(ConsentForm, GuardianFields):
    agrees = forms.BooleanField(label=gettext_lazy("I am their parent or guardian, and I agree"))


def _guardian_in(form: forms.BaseForm) -> GuardianConsent | None:
    return form.instance if isinstance(form, GuardianFields) else None


def _awaiting_consent(gym: Organisation) -> list[RosterLine]:
    return [line for line in roster_of(gym) if line.stage is Stage.NEEDS_CONSENT]


@login_required
@never_cache
@takes_files(MAX_BYTES)
def collect(request: HttpRequest, pk: int) -> HttpResponse:
    """List the codes of those who have yet to consent, and take signed forms: adults', or one guardian's."""
    user = actor(request)
    gym = managed_gym(user, pk)
    lines = _awaiting_consent(gym)
    children = [line for line in lines if line.place.needs_guardian]
    child = next((line for line in children if str(line.place.pk) == request.GET.get("child")), None)
    form: SignedForm
    if child:
        form = form_for(request, GuardiansSignedForm, lines=[child])
    else:
        form = form_for(request, SignedForm, lines=[line for line in lines if line not in children])

    def send() -> None:
        given, guardian = form.cleaned_data, _guardian_in(form)
        consenting.record_signed_form(user, gym, given["people"], file_evidence(given["file"]), guardian)

    if save_through(form, send):
        messages.success(request, _("The signed form has gone to the reviewers."))
        return redirect(request.path)
    context = {"organisation": gym, "lines": lines, "children": children, "child": child, "form": form}
    return render(request, "registry/organisations/collect.html", context)


@login_required
@never_cache
@require_safe
def paper_forms(request: HttpRequest, pk: int) -> HttpResponse:
    """Show, for printing, a form with its QR code for each person who has yet to consent."""
    gym = managed_gym(actor(request), pk)
    context = {"organisation": gym, "lines": _awaiting_consent(gym)}
    return render(request, "registry/organisations/paper_forms.html", context)


@never_cache
def own_page(request: HttpRequest, key: str) -> HttpResponse:
    """Let the holder of a key consent, leave the gym or withdraw, with no account."""
    rate_limits.spend(request, "roster_links")
    place, user = consenting.place_with_key(key), viewer(request)
    if "leave" in request.POST or "withdraw" in request.POST:
        is_withdrawal = "withdraw" in request.POST
        (consenting.withdraw_by_key if is_withdrawal else consenting.leave_by_key)(key, user)
        context = {"is_withdrawal": is_withdrawal, "gym": place.gym}
        return render(request, "registry/organisations/goodbye.html", context)
    form = form_for(request, GuardiansConsentForm if place.needs_guardian else ConsentForm)
    if not place.lacks_birth_date:
        del form.fields["birth_date"]
    given: list[Membership] = []

    def consent() -> None:
        born = form.cleaned_data.get("birth_date")
        given.append(consenting.consent_by_key(key, user, birth_date=born, guardian=_guardian_in(form)))

    if save_through(form, consent):
        return redirect("registry:roster_consent", given[0].own_key if given[0].consented_at else key)
    context = {
        "place": place,
        "key": key,
        "is_own_key": key == place.own_key,
        "address": public_url(request.path),
        "form": form,
        "blocks": place.profile.blocks.waiting() if place.is_joined and not place.confirmed_at else [],
    }
    return render(request, "registry/organisations/consent.html", context)


@login_required
@never_cache
@takes_files(MAX_BYTES)
def take_over(request: HttpRequest, key: str) -> HttpResponse:
    rate_limits.spend(request, "roster_links")
    place = consenting.place_with_key(key)
    form = form_for(request, ClaimForm)
    form.fields = {name: form.fields[name] for name in ("statement", "link", "file")}

    def claim() -> None:
        consenting.take_over(actor(request), key, form.cleaned_data["statement"], form.new_evidence)

    if save_through(form, claim):
        return redirect("registry:mine")
    return render(request, "registry/organisations/take_over.html", {"form": form, "place": place})
