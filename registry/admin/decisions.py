"""The page where a reviewer sees submissions with their evidence and flags, and decides them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.utils.translation import gettext as _

from accounts.services.lookup import actor
from common.errors import Conflict, Refused
from games.trading.enums import CrewRole
from registry.admin.base import admin_page
from registry.careers.title_wins import has_lost_its_win, wins_of_titles
from registry.enums import STANDING, Status, TitleLevel
from registry.models import SUBMISSIONS, Profile, RecordEntry, Submission, Title
from registry.models.submissions import of_kind
from registry.review.flags import Flag, FlagCode, flags_of
from registry.review.previews import CareerEffect, effects_of, people_concerned
from registry.review.submission_details import changes, facts, for_display
from registry.review.versions import profile_version
from registry.services.rejecting import reject, revoke
from registry.services.verifying import verify

SUBMISSIONS_A_PAGE = 200
_CHOICES: dict[str, Sequence[tuple[str, object]]] = {"title": TitleLevel.choices, "role": CrewRole.choices()}
_OPPONENT_FLAGS = (FlagCode.SAME_BOUT, FlagCode.CONFLICT)
_DONE = {"verify": "verified", "reject": "rejected", "revoke": "revoked"}


class SubmissionRow(NamedTuple):
    """One submission, with everything that the decision page shows beside it."""

    item: Submission
    key: str
    facts: list[tuple[str, str]]
    changes: list[tuple[str, str, str]]
    flags: list[Flag]
    ticked: bool
    choices: Sequence[tuple[str, object]]
    """The reviewer picks one of these: a level for a title, or a role for a crew application."""
    chosen: str
    titles: list[Title]
    """These titles were won in the bout, and are lost if the win is."""
    has_lost_its_win: bool
    version: str
    """A digest of the person as the page shows them. It is posted back, so that a change is noticed."""


class DecisionForm(forms.Form):
    reason = forms.CharField(required=False)
    separate_bouts = forms.BooleanField(required=False)


def key_of(submission: Submission) -> str:
    """Return the key that names a submission in a form, such as "entry-12"."""
    return f"{submission.noun}-{submission.pk}"


def find_submissions(keys: Iterable[str]) -> list[Submission]:
    """Return the submissions that these keys name. A key that names none is ignored."""
    parts = [key.partition("-") for key in keys]
    found: list[Submission] = []
    for model in SUBMISSIONS:
        pks = [pk for noun, _, pk in parts if noun == model.noun and pk.isdecimal() and len(pk) < 18]
        found += for_display(model.objects.live().filter(pk__in=pks).order_by("pk"))
    return found


def _posted_choices(request: HttpRequest, submissions: Sequence[Submission], noun: str) -> dict[int, str]:
    return {s.pk: request.POST.get(f"choice-{key_of(s)}", "") for s in submissions if s.noun == noun}


def _person(submission: Submission) -> Profile:
    person: Profile = getattr(submission, submission.sides[0])
    return person


def _require_people_as_seen(request: HttpRequest, ticked: Sequence[Submission]) -> None:
    """Refuse to verify under details or a photo that the reviewer has not seen.

    A registrant can change their profile freely until something on it is verified.
    """
    for submission in ticked:
        now = profile_version(person := _person(submission))
        if request.POST.get(f"version-{key_of(submission)}", now) != now:
            message = _("The profile of %(name)s was changed while this page was open. Look again.")
            raise Conflict(message % {"name": person}, code="stale")


def _decision(request: HttpRequest, verb: str, ticked: list[Submission], preview: bool) -> Callable[[], None]:
    """Check the posted form, and return a function that makes the decision."""
    reviewer = actor(request)
    form = DecisionForm(request.POST)
    if not form.is_valid() or verb not in _DONE:
        raise Refused("That is not a decision.")
    if not ticked:
        raise Refused("Tick at least one first.")
    if verb == "verify":
        _require_people_as_seen(request, ticked)
        levels, roles = _posted_choices(request, ticked, "title"), _posted_choices(request, ticked, "role")
        separate = form.cleaned_data["separate_bouts"]
        return partial(verify, reviewer, ticked, levels=levels, roles=roles, separate_bouts=separate)
    reason = "A preview." if preview else form.cleaned_data["reason"]
    return partial(reject if verb == "reject" else revoke, reviewer, ticked, reason)


def decision_page(
    request: HttpRequest,
    submissions: Sequence[Submission],
    template: str,
    title: str,
    *,
    then: str,
    all_ticked: bool = False,
    **context: Any,
) -> HttpResponse:
    """Show the submissions, or make or preview the posted decision. A decision redirects to `then`."""
    ticked = {key_of(submission) for submission in submissions} if all_ticked else set()
    effects: list[CareerEffect] | None = None
    preview = "preview" in request.POST
    if verb := request.POST.get("preview") or request.POST.get("decide"):
        ticked = set(request.POST.getlist("item"))
        chosen = find_submissions(ticked)
        try:
            decision = _decision(request, verb, chosen, preview)
            effects = effects_of(decision, people_concerned(chosen), preview=preview)
        except Refused as error:
            messages.error(request, error.detail)
        else:
            if not preview:
                messages.success(request, f"{len(chosen)} submission{pluralize(len(chosen))} {_DONE[verb]}.")
                show_effects(request, effects)
                return redirect(then)
    rows = _rows(request, submissions, ticked)
    return admin_page(
        request,
        template,
        title,
        rows=rows,
        effects=effects,
        any_waiting=any(submission.is_waiting for submission in submissions),
        any_verified=any(submission.status == Status.VERIFIED for submission in submissions),
        any_mirrored=any(f.code in _OPPONENT_FLAGS for row in rows for f in row.flags),
        **context,
    )


def show_effects(request: HttpRequest, effects: Iterable[CareerEffect]) -> None:
    """Add a message for each title that a decision took or gave back, and each tier that it changed."""
    for profile, before, after, titles_lost, titles_regained in effects:
        for titles, text in (
            (titles_lost, _("%(name)s no longer has the title “%(title)s”.")),
            (titles_regained, _("%(name)s has the title “%(title)s” back.")),
        ):
            for title in titles:
                messages.info(request, text % {"name": profile, "title": title})
        if before.tier != after.tier:
            now = f"is now {after.tier.label}" if after.tier else "no longer has a tier"
            messages.info(request, f"{profile} {now}, at {after.record}.")


def _rows(request: HttpRequest, submissions: Sequence[Submission], ticked: set[str]) -> list[SubmissionRow]:
    flags = flags_of(submissions)
    prefetch_related_objects([f.entry for found in flags.values() for f in found if f.entry], "evidence")
    won_in = defaultdict(list)
    entries = of_kind(RecordEntry, submissions)
    for title, wins in wins_of_titles([_entry_that_counts(entry) for entry in entries]).items():
        if len(wins) == 1:
            won_in[wins[0]].append(title)
    return [
        SubmissionRow(
            item,
            key_of(item),
            facts(item),
            changes(item),
            flags[item],
            ticked=key_of(item) in ticked,
            choices=_CHOICES.get(item.noun, ()),
            chosen=request.POST.get(f"choice-{key_of(item)}") or str(getattr(item, "role", "")),
            titles=won_in[_entry_that_counts(item)] if isinstance(item, RecordEntry) else [],
            has_lost_its_win=isinstance(item, Title) and item.status in STANDING and has_lost_its_win(item),
            version=profile_version(_person(item)),
        )
        for item in submissions
    ]


def _entry_that_counts(entry: RecordEntry) -> RecordEntry:
    """Return the entry itself or, for an edit that waits, the one that counts meanwhile."""
    return entry.replaces if entry.replaces and entry.is_edit else entry


def selection(request: HttpRequest) -> HttpResponse:
    """Handle the form of the decision page for submissions that were selected in a list."""
    return show_selection(request, find_submissions(request.POST.getlist("shown")))


def show_selection(request: HttpRequest, submissions: Sequence[Submission]) -> HttpResponse:
    """Show the decision page for these submissions of one kind, with all of them ticked."""
    if not submissions:
        return redirect("admin:registry_queue_changelist")
    options = submissions[0]._meta
    title = f"Review {options.verbose_name_plural}"
    then = f"admin:registry_{options.model_name}_changelist"
    return decision_page(request, submissions, "selection", title, then=then, all_ticked=True)
