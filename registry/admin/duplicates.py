"""The page that lists likely doubles, where a reviewer says whether each pair is one bout or two."""

from functools import partial

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.services.lookup import actor
from common.errors import Refused
from common.web.forms import TickedRowsField
from common.web.paging import page_of
from registry.admin.base import admin_page
from registry.admin.comparisons import compare
from registry.admin.decisions import show_effects
from registry.matching.duplicates import are_likely_doubles, entry_pairs, likely_doubles
from registry.models import Profile, RecordEntry
from registry.models.submissions import profile_ids_of
from registry.review.previews import effects_of
from registry.services.access import own_profile_ids
from registry.services.duplicates import join_entries, keep_separate

PAIRS_A_PAGE = 20


class DoublesFilterForm(forms.Form):
    """Narrows the list to one person's record, or to the one pair that a flag points at."""

    profile = forms.ModelChoiceField(Profile.objects.current(), required=False)
    entry = TickedRowsField(RecordEntry.objects.live(), required=False)


class PairDecisionForm(forms.Form):
    one = forms.ModelChoiceField(RecordEntry.objects.live())
    other = forms.ModelChoiceField(RecordEntry.objects.live())
    keep = forms.ChoiceField(choices=[("one", "one"), ("other", "other"), ("both", "both")])


def list_doubles(request: HttpRequest) -> HttpResponse:
    """Show the likely doubles, or settle the posted pair."""
    shown = DoublesFilterForm(request.GET)
    if not shown.is_valid() or len(entries := list(shown.cleaned_data["entry"].order_by("pk"))) not in (0, 2):
        raise Http404
    if request.method == "POST" and _settle(request):
        if entries:
            return redirect("admin:registry_queue_change", entries[1].fighter_id)
        return redirect(request.get_full_path())
    profile = shown.cleaned_data["profile"]
    if entries:
        pairs = [(entries[0].pk, entries[1].pk)] if are_likely_doubles(*entries) else []
    else:
        pairs = likely_doubles(profile and profile.pk, leaving_out=own_profile_ids(actor(request)))
    page = page_of(request, pairs, PAIRS_A_PAGE)
    return admin_page(
        request,
        "doubles",
        _("Likely doubles"),
        page=page,
        comparisons=[compare(*pair) for pair in entry_pairs(page)],
        profile=profile,
        whole_list=reverse("admin:registry_doubles") if profile or entries else "",
    )


def _settle(request: HttpRequest) -> bool:
    """Join or separate the posted pair, and return whether that succeeded."""
    form, reviewer = PairDecisionForm(request.POST), actor(request)
    if not form.is_valid():
        messages.error(request, _("That is not a decision about two entries."))
        return False
    one, other, keep = (form.cleaned_data[name] for name in ("one", "other", "keep"))
    if keep == "both":
        decision, done = partial(keep_separate, reviewer, one, other), _("They stay as two bouts.")
    else:
        kept, spare = (one, other) if keep == "one" else (other, one)
        decision = partial(join_entries, reviewer, kept, spare)
        done = _("“%(bout)s” now counts once.") % {"bout": kept}
    try:
        effects = effects_of(decision, profile_ids_of([one, other]), preview=False)
    except Refused as error:
        messages.error(request, error.detail)
        return False
    messages.success(request, done)
    show_effects(request, effects)
    return True
