"""The admin's queue of people waiting for a reviewer, and each person's dossier.

A dossier is the page that shows everything submitted about one person.
"""

from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize
from django.urls import URLPattern, path
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.lookup import actor
from common.errors import Refused
from common.web.admin import ForReviewers, ReadOnly, WithActions
from common.web.paging import page_of
from registry.admin import duplicates, mentions, merging, revoke_event
from registry.admin.decisions import SUBMISSIONS_A_PAGE, decision_page, selection
from registry.admin.person_picker import PeopleSearch
from registry.enums import STANDING, WAITING, Status
from registry.models import SUBMISSIONS, Mention, Profile, Queue, Submission
from registry.review.flags import profile_flags
from registry.review.links import dossier_url
from registry.review.previews import if_all_verified
from registry.review.submission_details import for_display
from registry.services import queue
from registry.services.access import own_profile_ids

_TABS = {
    "waiting": WAITING,
    "verified": (Status.VERIFIED,),
    "closed": tuple(status for status in Status if status not in STANDING),
}
_NOUNS = {
    "entry": "bout",
    "block": "attested block",
    "role": "crew role",
    "guardian": "guardian's consent",
    "change": "profile change",
}


class ReviewerFilter(admin.SimpleListFilter):
    title = "reviewer"
    parameter_name = "held"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(queue.HOLDERS.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(queue.held_by(self.value() or "", actor(request)))


class WaitingKindFilter(admin.SimpleListFilter):
    title = "what is waiting"
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        kinds = [(model.noun, str(model._meta.verbose_name_plural).capitalize()) for model in SUBMISSIONS]
        return [*kinds, (queue.APPEAL, "Appeals"), (Mention.noun, _("Mentions of people who withdrew"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(queue.waiting_with(self.value() or ""))


@admin.register(Queue)
class QueueAdmin(ReadOnly, ForReviewers, WithActions[Any]):
    change_list_template = "admin/registry/queue.html"
    list_display = ["name", "waiting", "waited", "held_by"]
    list_filter = [ReviewerFilter, WaitingKindFilter]
    list_select_related = ["reviewer"]
    list_per_page = 50
    search_fields = ["search_text"]
    search_help_text = "A name or a ring name"
    actions = ["take", "release"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return queue.queue_for(actor(request), Queue.objects.all())

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return queryset.search(search_term), False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("selection/", view(selection), name="registry_selection"),
            path("merge/", view(merging.merge_profiles), name="registry_merge"),
            path("doubles/", view(duplicates.list_doubles), name="registry_doubles"),
            path("revoke-event/", view(revoke_event.revoke_whole_event), name="registry_revoke_event"),
            path("people/", view(PeopleSearch.as_view(admin_site=self.admin_site)), name="registry_people"),
            *super().get_urls(),
        ]

    def waiting(self, profile: Any) -> str:
        counts = [*queue.waiting_counts(profile).items(), (Mention.noun, profile.mention_count)]
        return ", ".join(
            f"{count} {_NOUNS.get(noun, noun)}{pluralize(count)}" for noun, count in counts if count
        )

    @admin.display(ordering="waiting_since")
    def waited(self, profile: Any) -> str:
        return timesince(profile.waiting_since, depth=1)

    @admin.display(ordering="reviewer")
    def held_by(self, profile: Profile) -> str:
        return str(profile.reviewer or "The pool")

    @admin.action(description="Take into my queue")
    def take(self, request: HttpRequest, profiles: Iterable[Profile]) -> None:
        _assign(request, queue.take, profiles)

    @admin.action(description="Return to the pool")
    def release(self, request: HttpRequest, profiles: Iterable[Profile]) -> None:
        _assign(request, queue.release, profiles)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        """Show one person's dossier, whether or not anything is waiting, and handle its forms."""
        if not object_id.isdecimal():
            raise Http404
        profile = get_object_or_404(Profile.objects.live(), pk=object_id)
        if profile.merged_into_id:
            return redirect(dossier_url(profile.merged_into_id))
        if hold := request.POST.get("hold"):
            _assign(request, queue.take if hold == "take" else queue.release, [profile])
            return redirect(request.get_full_path())
        if "settle" in request.POST:
            mentions.settle(request)
            return redirect(request.get_full_path())
        tab = request.GET.get("show", "waiting")
        submissions: list[Submission] = []
        for model in SUBMISSIONS:
            rows = model.objects.live().about(profile.pk).filter(status__in=_TABS.get(tab, WAITING))
            submissions += for_display(rows.order_by("pk"))
        page = page_of(request, submissions, SUBMISSIONS_A_PAGE)
        outlook = if_all_verified(profile)
        return decision_page(
            request,
            list(page),
            "dossier",
            profile.name,
            then=request.get_full_path(),
            profile=profile,
            tabs=list(_TABS),
            tab=tab,
            page=page,
            mentions=mentions.waiting_mentions(profile),
            flags=profile_flags(profile),
            outlooks=[outlook] if outlook.before != outlook.after else [],
            is_own=profile.pk in own_profile_ids(actor(request)),
        )


def _assign(
    request: HttpRequest, service: Callable[[User, Iterable[Profile]], None], profiles: Iterable[Profile]
) -> None:
    try:
        service(actor(request), profiles)
    except Refused as error:
        messages.error(request, error.detail)
