"""The admin's list of gyms and promoters, and the page on which one review covers a gym and its roster."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.services.lookup import actor, user_named
from common.errors import Refused
from common.web.admin import ForReviewers, ReadOnly, WithActions
from registry.admin.base import admin_page
from registry.enums import WAITING
from registry.models import Membership, Organisation, Submission
from registry.organisations import managing, reviewing
from registry.organisations.access import is_manager
from registry.organisations.flags import candidate_flags, organisations_like
from registry.review.flags import Flag
from registry.review.submission_details import facts
from registry.views.my_card.form_handling import save_through
from registry.views.organisations.forms import OrganisationEditForm
from registry.views.private_files import roster_photo


class CandidateRow(NamedTuple):
    candidate: reviewing.Candidate
    submissions: list[tuple[Submission, object]]
    flags: list[Flag]
    is_ticked: bool


class DecisionForm(forms.Form):
    reason = forms.CharField(required=False)
    version = forms.CharField(required=False)
    username = forms.CharField(required=False, max_length=150)


class WaitingFilter(admin.SimpleListFilter):
    title = gettext_lazy("review")
    parameter_name = "show"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("waiting", _("Waiting for me"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        waiting = reviewing.waiting_for(actor(request)).values("pk")
        return queryset.filter(pk__in=waiting) if self.value() else queryset


@admin.register(Organisation)
class OrganisationAdmin(ReadOnly, ForReviewers, WithActions[Organisation]):
    list_display = ["name", "kind", "place", "status", "consents_waiting", "submitted_at"]
    list_filter = [WaitingFilter, "kind", "status"]
    search_fields = ["search_text"]
    search_help_text = gettext_lazy("A name or a town")
    ordering = ["submitted_at", "id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Organisation]:
        return reviewing.with_counts(Organisation.objects.all())

    def get_urls(self) -> list[URLPattern]:
        photo = self.admin_site.admin_view(_offered_photo)
        return [path("photo/<int:pk>/", photo, name="registry_offered_photo"), *super().get_urls()]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return queryset.search(search_term), False

    @admin.display(description=gettext_lazy("People waiting"), ordering="consents_waiting")
    def consents_waiting(self, organisation: Any) -> int:
        return int(organisation.consents_waiting)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        """Show an organisation with everybody who waits on its roster, and handle the page's forms."""
        if not object_id.isdecimal():
            raise Http404
        user, organisation = actor(request), get_object_or_404(Organisation, pk=object_id)
        sent = request.POST if request.method == "POST" and "decide" not in request.POST else None
        form = OrganisationEditForm(sent, instance=Organisation.objects.get(pk=object_id))
        if save_through(
            form, lambda: managing.update_organisation(user, organisation, **form.changed_details)
        ):
            return redirect(request.path)
        if "decide" in request.POST:
            try:
                messages.success(request, _decide(request, organisation))
                return redirect(request.path)
            except Refused as error:
                messages.error(request, error.detail)
        organisation.refresh_from_db()
        rows = list(_rows(request, organisation))
        return admin_page(
            request,
            "organisation",
            organisation.name,
            organisation=organisation,
            version=reviewing.version_of(organisation),
            is_waiting=organisation.status in WAITING,
            is_own=is_manager(user, organisation),
            alike=organisations_like(organisation),
            rows=rows,
            later=organisation.memberships.for_review().count() - len(rows),
            unasked=organisation.memberships.on_the_gyms_word().filter(consented_at=None).count(),
            form=form,
        )


def _offered_photo(request: HttpRequest, pk: int) -> HttpResponseBase:
    return roster_photo(get_object_or_404(Membership, pk=pk).offered_photo)


def _rows(request: HttpRequest, gym: Organisation) -> Iterator[CandidateRow]:
    """Yield those who wait. Those with no warning start ticked, and a refusal keeps the ticks."""
    sent = request.POST.getlist("item") if "decide" in request.POST else None
    candidates = reviewing.candidates_of(gym)
    for candidate, flags in zip(candidates, candidate_flags(candidates), strict=True):
        is_ticked = not flags if sent is None else f"{candidate.place.pk}:{candidate.version}" in sent
        yield CandidateRow(
            candidate, [(each, facts(each)) for each in candidate.submissions], flags, is_ticked
        )


def _decide(request: HttpRequest, organisation: Organisation) -> str:
    """Make the posted decision, and return what to tell the reviewer."""
    reviewer, form = actor(request), DecisionForm(request.POST)
    if not form.is_valid():
        raise Refused(_("That is not a decision."))
    given = form.cleaned_data
    ticked = (item.partition(":") for item in request.POST.getlist("item"))
    people = {int(pk): version for pk, _colon, version in ticked if pk.isdecimal() and len(pk) < 18}
    match request.POST["decide"]:
        case "verify":
            reviewing.approve(reviewer, organisation, given["version"], people)
            cards = organisation.memberships.filter(pk__in=people, profile__has_card=True).count()
            message = _("Verified. People confirmed: %(people)d. With a card: %(cards)d.")
            return message % {"people": len(people), "cards": cards}
        case "send_back":
            reviewing.send_back(reviewer, organisation, list(people), given["reason"])
            return _("The gym has been asked for their consent again.")
        case "turn_down":
            reviewing.turn_down(reviewer, organisation, given["reason"])
            return _("Its managers have been told.")
        case "add_manager" | "remove_manager" as verb:
            change = managing.add_manager if verb == "add_manager" else managing.remove_manager
            change(reviewer, organisation, user_named(given["username"]))
            return _("The managers are changed.")
    raise Refused(_("That is not a decision."))
