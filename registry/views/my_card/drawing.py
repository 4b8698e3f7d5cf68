"""The page on which a fighter chooses how their card is drawn when it has no photo."""

from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.services.lookup import actor
from common.web.edit_forms import EditForm
from games.trading.cards.people import reference_fighter
from games.trading.enums import Discipline, LabelledEnum, Tier
from registry.card_art.card_face import background_colour
from registry.card_art.looks import NO_CHOICE, Likeness, Look, likeness_of, variations
from registry.field_labels import FIELD_LABELS
from registry.models import Profile
from registry.services import profiles
from registry.views.my_card.form_handling import form_for, my_profile, save_through


class LookForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Profile
        fields = Look._fields
        labels = FIELD_LABELS


class Part(NamedTuple):
    """One part of a look, with a drawing of each choice for it."""

    field: forms.BoundField
    choices: list[tuple[LabelledEnum, Likeness]]


@login_required
def edit_drawing(request: HttpRequest) -> HttpResponse:
    user, profile = actor(request), my_profile(request)
    if "reset" in request.POST:
        profiles.update_profile(user, profile, **NO_CHOICE._asdict())
        messages.success(request, _("Ringside has chosen your drawing again."))
        return redirect("registry:edit_drawing")
    # Somebody with nothing verified has no discipline yet.
    discipline = Discipline(profile.discipline or Discipline.MMA)
    likeness = likeness_of(profile.fighter_card_id, discipline, profile.look)
    form = form_for(request, LookForm, instance=my_profile(request), initial=likeness.look._asdict())
    if save_through(form, lambda: profiles.update_profile(user, profile, **form.cleaned_data)):
        messages.success(request, _("Your drawing is saved."))
        return redirect("registry:edit_drawing")
    row = profile.cards.published().filter(pk=profile.fighter_card_id).select_related("revision").first()
    tier = Tier(profile.tier or Tier.PROSPECT)
    context = {
        "form": form,
        "profile": profile,
        "tier": tier,
        "field": background_colour(reference_fighter(discipline, tier)),
        "card": row and row.playable(),
        "likeness": likeness,
        "parts": [Part(form[part], list(variations(likeness, part))) for part in Look._fields],
    }
    return render(request, "registry/my_card/drawing.html", context)
