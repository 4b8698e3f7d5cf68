"""The page that previews and then revokes every bout of one event."""

from functools import partial

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.services.lookup import actor
from common.errors import Refused
from registry.admin.base import admin_page
from registry.admin.decisions import SUBMISSIONS_A_PAGE, show_effects
from registry.careers.title_wins import wins_of_titles
from registry.models.submissions import profile_ids_of
from registry.review.previews import effects_of
from registry.services.rejecting import entries_of_event, revoke_event


class EventForm(forms.Form):
    event = forms.CharField()
    year = forms.IntegerField(min_value=0, max_value=9999)


def revoke_whole_event(request: HttpRequest) -> HttpResponse:
    form = EventForm(request.GET)
    if not form.is_valid():
        raise Http404
    event, year = form.cleaned_data["event"], form.cleaned_data["year"]
    entries = list(entries_of_event(event, year).select_related("fighter", "opponent").order_by("pk"))
    decide = partial(revoke_event, actor(request), event, year)
    if request.method == "POST":
        try:
            reason = request.POST.get("reason", "")
            show_effects(request, effects_of(partial(decide, reason), profile_ids_of(entries), preview=False))
        except Refused as error:
            messages.error(request, error.detail)
        else:
            messages.success(request, f"{event} of {year} was revoked.")
            return redirect("admin:registry_recordentry_changelist")
    context: dict[str, object] = {
        "entries": entries[:SUBMISSIONS_A_PAGE],
        "count": len(entries),
        "titles": list(wins_of_titles(entries)),
    }
    try:
        context["effects"] = effects_of(partial(decide, "A preview."), profile_ids_of(entries), preview=True)
    except Refused as error:
        context["refusal"] = error
    return admin_page(request, "revoke_event", f"Revoke {event}, {year}", **context)
