"""The admin's list of each kind of submission, and the forms on which a reviewer enters one."""

from functools import partial
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import User
from accounts.services.lookup import actor, user_named
from common.errors import Refused
from registry.admin.base import ServiceBackedAdmin
from registry.admin.decisions import SUBMISSIONS_A_PAGE, show_effects, show_selection
from registry.admin.person_picker import PersonField, PersonPicker
from registry.models import (
    AttestedBlock,
    Claim,
    Cornering,
    CrewApplication,
    GuardianConsent,
    Profile,
    RecordEntry,
    Submission,
    Title,
)
from registry.models.guardians import GUARDIAN_DETAILS
from registry.models.submissions import profile_ids_of
from registry.review.links import dossier_url, submission_url
from registry.review.previews import effects_of
from registry.review.search import search_filter
from registry.review.submission_details import for_display
from registry.services import verifying
from registry.services.access import require_reviewer
from registry.services.claims import claim_profile
from registry.services.decisions import MOST_AT_ONCE
from registry.services.evidence import add_evidence
from registry.services.guardians import give_guardian_consent
from registry.services.submitting import edit_entry, submit
from registry.views.forms import BlockForm, EntryForm, RoleForm, SubmissionForm, TitleForm

S = TypeVar("S", bound=Submission)
_COMMON = ["link", "file", "verify_now"]


class VerifyNowForm(forms.Form):
    verify_now = forms.BooleanField(required=False, help_text="Otherwise it waits in the queue.")


def _with_verify_now(form: type[SubmissionForm[Any]]) -> type[forms.ModelForm[Any]]:
    return type(form.__name__, (form, VerifyNowForm), {})


class SubmissionAdmin(ServiceBackedAdmin[S]):
    """The base admin for one kind of submission.

    A saved submission is not edited in place, so unless `editable` is set, its page redirects to the person's
    dossier.
    """

    list_display = ["submission", "status", "submitted_at", "decided_by"]
    list_display_links = None
    list_filter = ["status"]
    search_fields = ["id"]
    search_help_text = "A person's name"
    ordering = ["-id"]
    actions = ["verify", "review"]
    editable = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[S]:
        shown: QuerySet[Any] = for_display(self.model.objects.live())
        return shown

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return queryset.filter(search_filter(self.model, search_term) if search_term.strip() else Q()), False

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        picker = PersonPicker(db_field, self.admin_site)
        people = Profile.objects.current()
        return super().formfield_for_foreignkey(
            db_field, request, form_class=PersonField, widget=picker, queryset=people, **kwargs
        )

    def person_of(self, row: S) -> int:
        return row.profile_ids[0]

    @admin.display(ordering="id")
    def submission(self, row: S) -> str:
        return format_html('<a href="{}">{}</a>', submission_url(row), self.label(row))

    def label(self, row: S) -> str:
        return str(row)

    @admin.action(description="Verify")
    def verify(self, request: HttpRequest, selected: QuerySet[S]) -> HttpResponse | None:
        rows = list(selected.prefetch_related(None)[: MOST_AT_ONCE + 1])
        try:
            decision = partial(verifying.verify, actor(request), rows)
            edits = [row for row in rows if isinstance(row, RecordEntry) and row.is_edit]
            show_effects(request, effects_of(decision, profile_ids_of(edits), preview=False))
        except Refused as error:
            messages.error(request, error.detail)
            return show_selection(request, list(selected)) if len(rows) <= SUBMISSIONS_A_PAGE else None
        messages.success(request, f"{len(rows)} submission{pluralize(len(rows))} verified.")
        return None

    @admin.action(description="Open beside the evidence")
    def review(self, request: HttpRequest, selected: QuerySet[S]) -> HttpResponse:
        rows = list(selected[: SUBMISSIONS_A_PAGE + 1])
        if len(rows) > SUBMISSIONS_A_PAGE:
            messages.warning(request, f"These are the first {SUBMISSIONS_A_PAGE} of your selection.")
        return show_selection(request, rows[:SUBMISSIONS_A_PAGE])

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.editable and (row := self.get_object(request, object_id)):
            return redirect(dossier_url(self.person_of(row)))
        return super().change_view(request, object_id, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: S, form: Any, change: bool) -> None:
        # The form has already written on `obj`, whose opponent may be another one now.
        people = profile_ids_of([obj, self.model.objects.get(pk=obj.pk)]) if change else set()
        save = partial(self._save, actor(request), obj, form, change)
        show_effects(request, effects_of(save, people, preview=False))

    def _save(self, reviewer: User, obj: S, form: Any, change: bool) -> None:
        saved = self.amend(reviewer, obj, form) if change else self.enter(reviewer, obj, form)
        obj.pk = saved.pk
        to_verify = [saved] if form.cleaned_data["verify_now"] and saved.is_waiting else []
        verify = partial(
            verifying.verify, reviewer, to_verify, levels={saved.pk: form.cleaned_data.get("level", "")}
        )
        if form.new_evidence:
            # Preview first: a refusal after storing a document would roll back its row but leave its file.
            effects_of(verify, (), preview=True)
            add_evidence(reviewer, saved, form.new_evidence)
        verify()

    def enter(self, reviewer: User, row: S, form: Any) -> S:
        """Submit the new row that the form describes, and return it."""
        return submit(reviewer, getattr(row, row.sides[0]), row)

    def amend(self, reviewer: User, row: S, form: Any) -> S:
        """Apply the form's changes to a stored row, and return the row that now stands for it."""
        raise NotImplementedError


@admin.register(RecordEntry)
class RecordEntryAdmin(SubmissionAdmin[RecordEntry]):
    form = _with_verify_now(EntryForm)
    fields = [
        *("fighter", "opponent_name", "opponent", "date", "result", "discipline", "bout_class", "kind"),
        *("method", "method_text", "round", "time", "event", "location", "notes", *_COMMON),
    ]
    list_display = ["submission", "result", "kind", "event", "status", "decided_by"]
    list_filter = ["status", "kind", "discipline"]
    search_help_text = "A fighter's name or an event's"
    actions = ["verify", "review", "revoke_event"]
    editable = True

    def label(self, row: RecordEntry) -> str:
        return row.reviewers_label

    def get_readonly_fields(self, request: HttpRequest, obj: RecordEntry | None = None) -> list[str]:
        return ["fighter"] if obj else []

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> type[forms.ModelForm[RecordEntry]]:
        form = super().get_form(request, *args, **kwargs)
        form.base_fields["opponent"].label = "Opponent's profile"
        form.base_fields["opponent"].help_text = "Linking one puts the bout on their record too."
        return form

    def amend(self, reviewer: User, row: RecordEntry, form: Any) -> RecordEntry:
        edit, opponent = row.copy_details(), row.opponent
        row.refresh_from_db()
        require_reviewer(reviewer, row.profile_ids)
        if "opponent" in form.changed_data:
            verifying.link_opponent(reviewer, row, opponent)
        is_edited = set(form.changed_data) - {"opponent", *_COMMON}
        return edit_entry(reviewer, row, edit) if is_edited else RecordEntry.objects.get(pk=row.pk)

    @admin.action(description="Revoke the whole event")
    def revoke_event(self, request: HttpRequest, selected: QuerySet[RecordEntry]) -> HttpResponse | None:
        events = list(selected.order_by().values_list("search_event", "year").distinct()[:2])
        if len(events) != 1 or not events[0][0]:
            messages.error(request, "Select one or more bouts of a single named event.")
            return None
        query: dict[str, str | int] = {"event": selected[0].event, "year": events[0][1]}
        return redirect(reverse("admin:registry_revoke_event", query=query))


@admin.register(Title)
class TitleAdmin(SubmissionAdmin[Title]):
    form = _with_verify_now(TitleForm)
    fields = ["profile", "name", "date", "discipline", "level", *_COMMON]
    list_display = ["submission", "profile", "level", "status", "decided_by"]
    list_filter = ["status", "level"]
    editable = True

    def get_readonly_fields(self, request: HttpRequest, obj: Title | None = None) -> list[str]:
        """Leave only a stored title's level editable.

        A title that is wrong in anything else is rejected or revoked, and added again.
        """
        return ["profile", "name", "date", "discipline"] if obj else []

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> type[forms.ModelForm[Title]]:
        form = super().get_form(request, *args, **kwargs)
        form.base_fields["level"].help_text = "Set when the title is verified. Its name does not decide it."
        return form

    def amend(self, reviewer: User, row: Title, form: Any) -> Title:
        level = row.level
        row.refresh_from_db()
        if "level" in form.changed_data and not (row.is_waiting and form.cleaned_data["verify_now"]):
            verifying.change_title_level(reviewer, row, level)
        return row


@admin.register(AttestedBlock)
class AttestedBlockAdmin(SubmissionAdmin[AttestedBlock]):
    form = _with_verify_now(BlockForm)
    fields = ["profile", *BlockForm.Meta.fields, *_COMMON]
    list_display = ["submission", "profile", "status", "decided_by"]


@admin.register(CrewApplication)
class CrewApplicationAdmin(SubmissionAdmin[CrewApplication]):
    form = _with_verify_now(RoleForm)
    fields = ["profile", "role", "statement", *_COMMON]


@admin.register(Cornering)
class CorneringAdmin(SubmissionAdmin[Cornering]):
    form = _with_verify_now(SubmissionForm)
    fields = ["profile", "fighter", *_COMMON]


@admin.register(GuardianConsent)
class GuardianConsentAdmin(SubmissionAdmin[GuardianConsent]):
    form = _with_verify_now(SubmissionForm)
    fields = ["profile", *GUARDIAN_DETAILS, *_COMMON]

    def enter(self, reviewer: User, row: GuardianConsent, form: Any) -> GuardianConsent:
        require_reviewer(reviewer, [row.profile_id])
        return give_guardian_consent(reviewer, row.profile, row)


class RecordedClaimForm(SubmissionForm[Claim]):
    username = forms.CharField(help_text="The account of the person whom you have matched to this profile.")


@admin.register(Claim)
class ClaimAdmin(SubmissionAdmin[Claim]):
    form = _with_verify_now(RecordedClaimForm)
    fields = ["profile", "username", "statement", "consents", *_COMMON]

    def enter(self, reviewer: User, row: Claim, form: Any) -> Claim:
        row.user = user_named(form.cleaned_data["username"])
        return claim_profile(
            reviewer, row.profile, account=row.user, consents=row.consents, statement=row.statement
        )
