"""The page that merges two profiles, which first asks about the bouts that they may share."""

import re
from functools import partial

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.services.lookup import actor
from common.errors import Refused
from registry.admin.base import admin_page
from registry.admin.comparisons import compare
from registry.admin.decisions import show_effects
from registry.matching.duplicates import entry_pairs
from registry.models import Profile
from registry.review.links import dossier_url
from registry.review.previews import effects_of
from registry.services.merging import UnsettledBouts, merge, shared_bouts

_ANSWER = re.compile(r"pair-([0-9]{1,18})-([0-9]{1,18})")


class MergeForm(forms.Form):
    keep = forms.ModelChoiceField(Profile.objects.current())
    duplicate = forms.ModelChoiceField(Profile.objects.current())


def merge_profiles(request: HttpRequest) -> HttpResponse:
    """Preview a merge with the answers given so far, or make it."""
    form = MergeForm(request.GET)
    if not form.is_valid():
        raise Http404
    keep, duplicate = form.cleaned_data["keep"], form.cleaned_data["duplicate"]
    answers = {
        (int(ids[1]), int(ids[2])): request.POST[name]
        for name in request.POST
        if (ids := _ANSWER.fullmatch(name))
    }
    decision = partial(
        merge,
        actor(request),
        keep,
        duplicate,
        same_bouts=[ids for ids, answer in answers.items() if answer == "one"],
        separate_bouts=[ids for ids, answer in answers.items() if answer == "two"],
    )
    preview = request.method != "POST" or "preview" in request.POST
    context: dict[str, object] = {"keep": keep, "duplicate": duplicate, "pair": [keep, duplicate]}
    try:
        context["effects"] = effects = effects_of(decision, [keep.pk], preview=preview)
    except UnsettledBouts as error:
        context["unsettled"] = True
        if request.method == "POST":
            messages.error(request, error.detail)
    except Refused as error:
        return admin_page(request, "merge", "Merge two profiles", refusal=error, **context)
    else:
        if not preview:
            messages.success(request, f"The two profiles of {keep} are now one.")
            show_effects(request, effects)
            return redirect(dossier_url(keep.pk))
    certain, suspected = shared_bouts(keep, duplicate)
    context["shared"] = [kept for kept, _spare in certain]
    context["questions"] = [
        (compare(one, other, among=(keep.pk, duplicate.pk)), answers.get((one.pk, other.pk), ""))
        for one, other in entry_pairs((one.pk, other.pk) for one, other in suspected)
    ]
    return admin_page(request, "merge", "Merge two profiles", **context)
