"""The pages where a gym's manager adds one person, and follows and edits each."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.services.lookup import actor
from common.errors import Conflict, Refused
from common.front.limits import takes_files
from common.web import rate_limits
from common.web.edit_forms import EditForm
from common.web.forms import DayInput, TickedRowsField, add_refusal
from common.web.paging import page_of
from games.trading.enums import CrewRole, Discipline
from registry.careers.ages import is_child
from registry.enums import BoutClass
from registry.field_labels import FIELD_LABELS
from registry.imports.planning.people import NEW
from registry.matching.people import summary_of
from registry.models import AttestedBlock, Membership, Profile
from registry.organisations import leaving, rosters
from registry.organisations.access import managed_gym
from registry.organisations.matching import people_who_typed, profiles_like
from registry.organisations.stages import lines_for
from registry.services import profiles
from registry.services.files import read_upload
from registry.services.profile_changes import as_edited
from registry.uploads.decoding import prepare_photo
from registry.uploads.protocol import MAX_BYTES
from registry.views.forms import BlankChoiceLabels, upload_field
from registry.views.my_card.form_handling import form_for, save_through
from registry.views.my_card.overview import career_lists
from registry.views.my_card.profile import PhotoForm
from registry.views.weight_class_field import WeightClassField

_COUNTS = ("wins", "losses", "draws")


class PersonForm(BlankChoiceLabels, forms.ModelForm[Profile]):
    class Meta:
        model = Profile
        fields = rosters.PERSON_DETAILS
        labels = FIELD_LABELS | {"birth_date": gettext_lazy("Date of birth")}
        help_texts = {
            "name": gettext_lazy("As it should appear on the card, in Latin letters if you can."),
            "birth_date": gettext_lazy("Private. Under 18, a parent or guardian consents for them."),
        }
        widgets = {"birth_date": DayInput}
        field_classes = {"weight_class": WeightClassField}


class PersonEditForm(EditForm, PersonForm):
    pass


class NewPersonForm(PersonForm):
    file = upload_field(gettext_lazy("Photo"), "", required=False, takes_pdf=False)
    wins = forms.IntegerField(label=gettext_lazy("Wins"), min_value=0, required=False)
    losses = forms.IntegerField(label=gettext_lazy("Losses"), min_value=0, required=False)
    draws = forms.IntegerField(label=gettext_lazy("Draws"), min_value=0, required=False)
    discipline = forms.TypedChoiceField(
        label=gettext_lazy("Discipline"), choices=[("", ""), *Discipline.choices()], required=False
    )
    bout_class = forms.TypedChoiceField(
        label=gettext_lazy("Class"), choices=[("", ""), *BoutClass.choices], required=False
    )
    first_year = forms.IntegerField(label=gettext_lazy("Year of first bout"), required=False)
    last_year = forms.IntegerField(label=gettext_lazy("Year of last bout"), required=False)
    role = forms.ChoiceField(
        label=gettext_lazy("Role in the corner"),
        choices=[("", gettext_lazy("None")), *CrewRole.choices()],
        required=False,
    )
    same_as = forms.RegexField(rf"^({NEW}|[0-9]{{1,18}})$", required=False, widget=forms.HiddenInput)

    def newcomer(self) -> rosters.Newcomer:
        given = self.cleaned_data
        person = rosters.Newcomer(
            {field: given[field] for field in rosters.PERSON_DETAILS}, role=given["role"]
        )
        if any(map(given.get, _COUNTS)):
            person.block = AttestedBlock(
                **{field: given[field] or 0 for field in _COUNTS},
                **{field: given[field] for field in ("discipline", "bout_class", "first_year")},
                last_year=given["last_year"] or timezone.localdate().year,
            )
        if given["same_as"].isdecimal():
            person.same_as = get_object_or_404(Profile.objects.public_adults(), pk=given["same_as"])
        if given["file"]:
            person.photo = prepare_photo(read_upload(given["file"]))
        return person


@login_required
@takes_files(MAX_BYTES)
def add(request: HttpRequest, pk: int) -> HttpResponse:
    user = actor(request)
    gym = managed_gym(user, pk)
    form = form_for(request, NewPersonForm)
    context: dict[str, Any] = {"organisation": gym, "form": form}
    if form.is_valid():
        rate_limits.spend(request, "rosters")
        try:
            place = rosters.add_person(user, gym, form.newcomer(), is_new=form.cleaned_data["same_as"] == NEW)
        except Refused as error:
            add_refusal(form, error)
            context["asks_who"] = error.code in ("possible_match", "on_roster")
        else:
            done = _("%(name)s is on the roster.") if place.is_joined else _("%(name)s is invited.")
            messages.success(request, done % {"name": place.profile})
            if "another" in request.POST:
                return redirect(request.path)
            return redirect("registry:roster_person", pk, place.pk)
        if context["asks_who"] and not is_child(form.instance.birth_date):
            name = form.instance.name
            context["matches"] = [(each.pk, summary_of(each)) for each in profiles_like(gym, [name])[name]]
    return render(request, "registry/organisations/add_person.html", context)


@login_required
def matches(request: HttpRequest, pk: int) -> HttpResponse:
    """List the public profiles that name what may be this gym, and invite those whom the manager ticks."""
    user = actor(request)
    gym = managed_gym(user, pk)
    found = people_who_typed(gym)
    form = forms.Form(request.POST if request.method == "POST" else None)
    form.fields["people"] = TickedRowsField(
        found, label=_("People"), error_messages={"required": _("Tick at least one first.")}
    )

    def invite() -> None:
        rate_limits.spend(request, "rosters")
        chosen = form.cleaned_data["people"].order_by("pk")
        rosters.add_people(user, gym, [rosters.Newcomer({}, same_as=profile) for profile in chosen])

    if save_through(form, invite):
        messages.success(request, _("They are invited, and join when they agree."))
        return redirect("registry:manage_organisation", pk)
    context = {"organisation": gym, "form": form, "page": page_of(request, found)}
    return render(request, "registry/organisations/matches.html", context)


def _place(request: HttpRequest, pk: int, place_id: int) -> Membership:
    places = managed_gym(actor(request), pk).memberships.open()
    return get_object_or_404(places.select_related("profile"), pk=place_id)


@login_required
def person(request: HttpRequest, pk: int, place_id: int) -> HttpResponse:
    """Show one person's code and career, and admit or remove them."""
    place = _place(request, pk, place_id)
    if request.method == "POST":
        if "admit" in request.POST:
            rosters.admit(actor(request), place)
            return redirect(request.path)
        if "remove" not in request.POST:
            raise Refused(_("Say whether to admit this person or remove them."), code="invalid")
        leaving.remove(actor(request), place)
        messages.success(request, _("They are off the roster."))
        return redirect("registry:manage_organisation", pk)
    context = {"organisation": place.gym, "line": lines_for([place])[0], "place": place}
    if place.is_joined:
        context |= career_lists(place.profile) | {"profile": place.profile, "coached": place}
    return render(request, "registry/organisations/person.html", context)


def _editable_place(request: HttpRequest, pk: int, place_id: int) -> Membership:
    place = _place(request, pk, place_id)
    if not place.is_joined or place.profile.keeper_id:
        raise Conflict(_("Only this person can change their profile."), code="not_editable")
    return place


@login_required
def edit_person(request: HttpRequest, pk: int, place_id: int) -> HttpResponse:
    place = _editable_place(request, pk, place_id)
    stored = Profile.objects.get(pk=place.profile_id)
    form = form_for(request, PersonEditForm, instance=as_edited(actor(request), stored))
    for field in profiles.locked_names(place.profile):
        if field in form.fields:
            form.fields[field].disabled = True
            form.fields[field].help_text = _("This has been verified, so only a reviewer can change it.")

    def save() -> None:
        changed = {field: form.cleaned_data[field] for field in form.changed_data}
        profiles.update_profile(actor(request), place.profile, **changed)

    if save_through(form, save):
        messages.success(request, _("The details are saved."))
        return redirect("registry:roster_person", pk, place_id)
    context = {"organisation": place.gym, "place": place, "form": form}
    return render(request, "registry/organisations/edit_person.html", context)


@login_required
@takes_files(MAX_BYTES)
def edit_photo(request: HttpRequest, pk: int, place_id: int) -> HttpResponse:
    user, place = actor(request), _editable_place(request, pk, place_id)
    form = form_for(request, PhotoForm)
    if "remove" in request.POST:
        profiles.set_photo(user, place.profile, None)
    elif not save_through(
        form, lambda: profiles.set_photo(user, place.profile, read_upload(form.cleaned_data["file"]))
    ):
        context = {"organisation": place.gym, "place": place, "form": form}
        return render(request, "registry/organisations/edit_person.html", context)
    return redirect("registry:roster_person", pk, place_id)
