"""The pages where a person adds the parts of their career, and follows each through review."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.services.lookup import actor
from common.front.limits import takes_files
from common.web.edit_forms import EditForm
from registry.careers.own_notes import OwnNotes
from registry.enums import Status
from registry.matching.duplicates import likely_doubles
from registry.models import SUBMISSIONS, Cornering, Profile, RecordEntry, Submission
from registry.review.submission_details import changes, facts
from registry.services import submitting
from registry.services.access import is_own_submission
from registry.services.evidence import add_evidence
from registry.uploads.protocol import MAX_BYTES
from registry.views.forms import BlockForm, EntryForm, EvidenceForm, RoleForm, SubmissionForm, TitleForm
from registry.views.my_card.form_handling import form_for, save_through, subject_in, subject_of
from registry.views.my_card.overview import MOST_FOUND, search_text

_FORMS: dict[str, type[SubmissionForm[Any]]] = {
    "entry": EntryForm,
    "title": TitleForm,
    "block": BlockForm,
    "role": RoleForm,
}


class EntryEditForm(EditForm, EntryForm):
    pass


class AppealForm(EvidenceForm):
    field_order = ["grounds"]
    grounds = forms.CharField(
        label=gettext_lazy("Why is the decision wrong?"),
        max_length=2000,
        widget=forms.Textarea(attrs={"rows": 4}),
    )


class CorneringForm(EvidenceForm):
    fighter = forms.ModelChoiceField(
        Profile.objects.public(),
        label=gettext_lazy("Fighter"),
        error_messages={"required": gettext_lazy("Choose the fighter whom you cornered.")},
    )


@login_required
@takes_files(MAX_BYTES)
def add(request: HttpRequest, noun: str) -> HttpResponse:
    """Show or handle the form that adds a bout, title, attested block or crew role."""
    user, subject = actor(request), subject_of(request)
    profile = subject.profile
    form = form_for(request, _FORMS[noun], initial=_as_last_time(profile))
    if save_through(form, lambda: submitting.submit(user, profile, form.instance, form.new_evidence)):
        if other := _likely_double_of(form.instance):
            text = _("This may be the same bout as %(heading)s. If it is, withdraw this one.")
            messages.warning(request, text % {"heading": other.heading})
            return redirect("registry:submission", noun, form.instance.pk)
        messages.success(
            request, _("%(heading)s is waiting for review.") % {"heading": form.instance.heading}
        )
        return redirect(request.get_full_path() if "another" in request.POST else subject.home)
    return render(request, f"registry/my_card/add_{noun}.html", {"form": form, "subject": subject})


@login_required
@takes_files(MAX_BYTES)
def add_cornering(request: HttpRequest) -> HttpResponse:
    user, subject = actor(request), subject_of(request)
    profile = subject.profile
    form = form_for(request, CorneringForm)

    def send() -> None:
        submitting.submit(user, profile, Cornering(fighter=form.cleaned_data["fighter"]), form.new_evidence)

    if save_through(form, send):
        messages.success(
            request,
            _("The work with %(name)s is waiting for review.") % {"name": form.cleaned_data["fighter"]},
        )
        return redirect(subject.home)
    name = search_text(request)
    others = Profile.objects.public().exclude(pk=profile.pk).order_by("search_name", "pk")
    context = {"form": form, "name": name, "found": others.search(name)[:MOST_FOUND] if name else []}
    return render(request, "registry/my_card/add_cornering.html", context | {"subject": subject})


@login_required
@takes_files(MAX_BYTES)
def edit_entry(request: HttpRequest, pk: int) -> HttpResponse:
    # If the bout was decided while the form was open, the service says so and what was typed is kept.
    entries = RecordEntry.objects.live() if request.method == "POST" else RecordEntry.objects.standing()
    entry = get_object_or_404(entries, pk=pk)
    subject = subject_in(actor(request), entry)
    if subject is None:
        raise Http404
    side, edit = entry.seen_by(subject.profile.pk), entry.copy_details()
    edit.result, edit.notes = side.result, OwnNotes(actor(request)).on(entry)
    if side.opponent:
        edit.opponent_name = side.opponent_name
    form = form_for(request, EntryEditForm, instance=edit)
    if side.opponent:
        form.fields["opponent_name"].disabled = True
        form.fields["opponent_name"].help_text = _("This bout is on their record too.")
    if save_through(form, lambda: submitting.edit_entry(actor(request), entry, edit, form.new_evidence)):
        messages.success(request, _("Your edit is waiting for review."))
        return redirect(subject.home)
    return render(
        request, "registry/my_card/add_entry.html", {"form": form, "entry": entry, "subject": subject}
    )


@login_required
@takes_files(MAX_BYTES)
def submission_page(request: HttpRequest, noun: str, pk: int) -> HttpResponse:
    """Show one submission with its status, and handle adding evidence, withdrawing it or appealing."""
    user = actor(request)
    item = _own_submission(request, noun, pk)
    subject = subject_in(user, item)
    if "withdraw" in request.POST:
        submitting.withdraw(user, item)
        messages.success(request, _("%(heading)s is withdrawn.") % {"heading": item.heading})
        return redirect(subject.home if subject else "registry:mine")
    appealing = item.can_be_appealed or "grounds" in request.POST
    form = form_for(request, AppealForm if appealing else EvidenceForm)

    def send() -> None:
        if appealing:
            submitting.appeal(user, item, form.cleaned_data["grounds"], form.new_evidence)
        else:
            add_evidence(user, item, form.new_evidence)

    if save_through(form, send):
        messages.success(
            request, _("Your appeal has been sent.") if appealing else _("Your evidence is added.")
        )
        return redirect(request.path)
    item.refresh_from_db()
    notes = OwnNotes(user)
    is_mine_to_change = item.status == Status.PENDING and item.submitted_by_id == user.pk
    context = {
        "item": item,
        "subject": subject,
        "form": form,
        "appealing": appealing,
        "facts": facts(item, subject.profile.pk if subject else None, notes),
        "changes": changes(item, notes),
        "evidence": item.evidence.filter(owner=user),
        "can_withdraw": is_mine_to_change or (noun == "claim" and item.status in submitting.CAN_GIVE_UP),
        "can_edit": noun == "entry" and (is_mine_to_change or item.status == Status.VERIFIED),
    }
    return render(request, "registry/my_card/submission.html", context)


def _as_last_time(profile: Profile) -> Mapping[str, object]:
    """Return the discipline and class of the last bout or block typed, to suggest for the next."""
    entries, blocks = RecordEntry.objects.live().filter(fighter=profile), profile.blocks.live()
    last = (rows.order_by("pk").values("discipline", "bout_class").last() for rows in (entries, blocks))
    return next(filter(None, last), {"discipline": profile.discipline})


def _likely_double_of(item: Submission) -> RecordEntry | None:
    """Return an earlier entry that a new bout may repeat, as when its form is sent again after Back."""
    if not isinstance(item, RecordEntry):
        return None
    earlier = [first for first, second in likely_doubles(item.fighter_id) if second == item.pk]
    return RecordEntry.objects.filter(pk__in=earlier).first()


def _own_submission(request: HttpRequest, noun: str, pk: int) -> Submission:
    for model in SUBMISSIONS:
        item = model.objects.live().filter(pk=pk).first() if model.noun == noun else None
        if item and is_own_submission(actor(request), item):
            return item
    raise Http404
