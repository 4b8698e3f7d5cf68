"""The admin's queue of reports, and its list of the measures taken."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import truncatechars
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.timesince import timesince
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.services.lookup import actor
from common.errors import Refused
from common.web.admin import ForReviewers, ReadOnly, WithActions
from moderation.admin.case import case
from moderation.models import Measure, Report, ReportStatus
from moderation.services import reports
from moderation.subjects.lookup import add_subjects


class ListWithSubjects(ChangeList):
    """Gives each row of the page its `subject`, all looked up together."""

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        add_subjects(list(self.result_list))


class AboutSubjectAdmin(ReadOnly, ForReviewers, WithActions[Any]):
    """The base for a list whose rows each lead to their subject's case."""

    list_display_links = None
    list_per_page = 50
    show_full_result_count = False

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return ListWithSubjects

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if row := self.get_object(request, object_id):
            return redirect(row.case_url)
        return super().change_view(request, object_id, *args, **kwargs)

    @admin.display(description=_("About"))
    def about(self, row: Any) -> str:
        if row.subject is None:
            return gettext("%(kind)s, since deleted") % {"kind": row.get_kind_display()}
        return format_html('{}: <a href="{}">{}</a>', row.get_kind_display(), row.case_url, row.subject.name)

    @admin.display(description=_("Reason"))
    def why(self, row: Report | Measure) -> str:
        return truncatechars(row.reason, 160)


class StatusFilter(admin.SimpleListFilter):
    """Shows the open reports, unless closed ones are asked for."""

    title = _("status")
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return ReportStatus.choices

    def value(self) -> str:
        return super().value() or ReportStatus.OPEN

    def choices(self, changelist: ChangeList) -> Iterator[Any]:
        _everything, *statuses = super().choices(changelist)
        return iter(statuses)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(status=self.value())


@admin.register(Report)
class ReportAdmin(AboutSubjectAdmin):
    list_display = ["about", "request", "why", "sender", "waited"]
    list_filter = [StatusFilter, "kind"]
    ordering = ["-removal", "id"]
    actions = ["dismiss"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports.reports_for(actor(request))

    def get_urls(self) -> list[URLPattern]:
        page = path("case/<slug:kind>/<int:pk>/", self.admin_site.admin_view(case), name="moderation_case")
        return [page, *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": gettext("Reports")})

    @admin.display(description=_("Asks for"))
    def request(self, report: Report) -> str:
        return format_html("<b>{}</b>", gettext("Removal")) if report.removal else gettext("A look")

    @admin.display(description=_("From"))
    def sender(self, report: Report) -> str:
        return report.reporter.shown_name if report.reporter else gettext("A visitor")

    @admin.display(description=_("Age"), ordering="id")
    def waited(self, report: Report) -> str:
        return timesince(report.created_at, depth=1)

    @admin.action(description=_("Dismiss"))
    def dismiss(self, request: HttpRequest, selected: QuerySet[Report]) -> None:
        for report in selected:
            try:
                reports.close_report(actor(request), report, ReportStatus.DISMISSED)
            except Refused as error:
                messages.error(request, f"{report}: {error.detail}")


@admin.register(Measure)
class MeasureAdmin(AboutSubjectAdmin):
    list_display = ["about", "action", "why", "moderator", "created_at", "undone_at"]
    list_filter = ["action", "kind"]
    list_select_related = ["moderator"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": gettext("Measures")})
