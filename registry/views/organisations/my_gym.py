"""The page where somebody with an account joins a gym, answers its invitation, or leaves it."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.services.lookup import actor
from common.web import rate_limits
from registry.models import Organisation
from registry.organisations import leaving, rosters
from registry.organisations.matching import gyms_typed_by
from registry.views.my_card.form_handling import my_profile, save_through
from registry.views.my_card.overview import MOST_FOUND, search_text


@login_required
def my_gym(request: HttpRequest) -> HttpResponse:
    user, profile = actor(request), my_profile(request)
    places, gyms = rosters.places_shown_to(profile), Organisation.objects.public().gyms()
    form = forms.Form(request.POST if request.method == "POST" else None)
    form.fields = {
        "ask": forms.ModelChoiceField(gyms, required=False),
        "accept": forms.ModelChoiceField(places, required=False),
        "leave": forms.ModelChoiceField(places, required=False),
    }

    def act() -> None:
        rate_limits.spend(request, "rosters")
        actions = {"ask": rosters.ask_to_join, "accept": rosters.accept, "leave": leaving.leave}
        for name, chosen in form.cleaned_data.items():
            if chosen:
                actions[name](user, chosen)  # type: ignore[operator]

    if save_through(form, act):
        return redirect(request.path)
    name = search_text(request)
    others = gyms.exclude(pk__in=places.values("gym"))
    context = {
        "profile": profile,
        "form": form,
        "places": places,
        "name": name,
        "found": others.search(name)[:MOST_FOUND] if name else gyms_typed_by(profile),
    }
    return render(request, "registry/organisations/my_gym.html", context)
