"""The pages where a manager registers a gym or promoter, follows it, and changes its details and managers."""

from collections import Counter

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from accounts.services.lookup import actor, user_named
from common.errors import Refused
from common.front.limits import takes_files
from common.web import rate_limits
from registry.enums import Status
from registry.models import Organisation
from registry.organisations import managing
from registry.organisations.access import managed_organisation
from registry.organisations.stages import Stage, roster_of
from registry.shows.promoting import last_show_without_results
from registry.uploads.protocol import MAX_BYTES
from registry.views.forms import EvidenceForm
from registry.views.my_card.form_handling import form_for, save_through
from registry.views.organisations.forms import OrganisationEditForm, OrganisationForm

LATEST_SHOWS = 10


class ProofForm(EvidenceForm):
    statement = forms.CharField(
        label=gettext_lazy("How can a reviewer tell that you speak for it?"),
        help_text=gettext_lazy(
            "Name a federation that lists you, or a phone number that is on your website."
        ),
        required=False,
        max_length=2000,
        widget=forms.Textarea(attrs={"rows": 3}),
    )


class NewOrganisationForm(OrganisationForm, ProofForm):
    kind = forms.ChoiceField(
        label=gettext_lazy("What is it?"), choices=Organisation.Kind.choices, widget=forms.RadioSelect
    )


@login_required
@takes_files(MAX_BYTES)
def new(request: HttpRequest) -> HttpResponse:
    form = form_for(request, NewOrganisationForm, initial={"kind": request.GET.get("kind", "gym")})
    made = []

    def create() -> None:
        rate_limits.spend(request, "rosters")
        given = form.cleaned_data
        proof = {"statement": given["statement"], "evidence": form.new_evidence}
        made.append(managing.create_organisation(actor(request), given["kind"], **proof, **form.details))

    if save_through(form, create):
        return redirect("registry:manage_organisation", made[0].pk)
    return render(request, "registry/organisations/new.html", {"form": form})


@login_required
@require_safe
def manage(request: HttpRequest, pk: int) -> HttpResponse:
    """Show where the organisation stands with the reviewers, and a gym's roster or a promoter's shows."""
    organisation = managed_organisation(actor(request), pk)
    has_roster = organisation.is_gym and organisation.status in (Status.PENDING, Status.VERIFIED)
    lines = roster_of(organisation) if has_roster else []
    counts = Counter(line.stage for line in lines)
    shown = request.GET.get("stage")
    context = {
        "organisation": organisation,
        "has_roster": has_roster,
        "shows": organisation.shows.order_by("-date", "-pk")[:LATEST_SHOWS],
        "lacks_results": last_show_without_results(organisation),
        "total": len(lines),
        "counts": {stage.value: count for stage, count in counts.items()},
        "stages": [(stage, counts[stage]) for stage in Stage if counts[stage]],
        "shown": shown if shown in counts else "",
        "lines": [line for line in lines if line.stage == shown or shown not in counts],
    }
    return render(request, "registry/organisations/manage.html", context)


@login_required
def settings(request: HttpRequest, pk: int) -> HttpResponse:
    user = actor(request)
    organisation = managed_organisation(user, pk)
    form = form_for(request, OrganisationEditForm, instance=managed_organisation(user, pk))
    for field in managing.CHECKED_DETAILS if organisation.is_verified else ():
        form.fields[field].disabled = True
        form.fields[field].help_text = _("This has been verified, so only a reviewer can change it.")
    if save_through(form, lambda: managing.update_organisation(user, organisation, **form.changed_details)):
        messages.success(request, _("The details are saved."))
        return redirect("registry:manage_organisation", pk)
    context = {"organisation": organisation, "form": form, "managers": organisation.managers.order_by("pk")}
    return render(request, "registry/organisations/settings.html", context)


@login_required
@require_POST
def change_managers(request: HttpRequest, pk: int) -> HttpResponse:
    user = actor(request)
    organisation = managed_organisation(user, pk)
    rate_limits.spend(request, "rosters")
    change = managing.remove_manager if "remove" in request.POST else managing.add_manager
    try:
        account = user_named(request.POST.get("username", "").replace("\0", "")[:150])
        change(user, organisation, account)
    except Refused as error:
        messages.error(request, error.detail)
    else:
        if account == user:
            messages.success(
                request, _("You are not a manager of %(name)s any more.") % {"name": organisation}
            )
            return redirect("registry:organisations")
    return redirect("registry:organisation_settings", pk)


@login_required
@takes_files(MAX_BYTES)
def proof(request: HttpRequest, pk: int) -> HttpResponse:
    user = actor(request)
    organisation = managed_organisation(user, pk)
    form = form_for(request, ProofForm)

    def send() -> None:
        managing.add_proof(user, organisation, form.cleaned_data["statement"], form.new_evidence)

    if save_through(form, send):
        messages.success(request, _("It has been sent to the reviewers."))
        return redirect("registry:manage_organisation", pk)
    context = {
        "organisation": organisation,
        "form": form,
        "evidence": organisation.evidence.filter(owner=user),
    }
    return render(request, "registry/organisations/proof.html", context)
