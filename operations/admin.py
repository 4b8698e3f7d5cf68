"""The audit log in the admin."""

import re
from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from common.api.fields import ID
from common.models import AuditEntry
from common.web.admin import ForReviewers, ReadOnly
from operations.audit_log.filters import about_profiles, matching
from operations.audit_log.lines import add_lines
from operations.audit_log.wording import action_in_words, kind_in_words
from registry.models import Profile


class FighterFilter(admin.SimpleListFilter):
    """Lists one person's lines. A dossier links here, so the filter offers only the person chosen."""

    title = _("fighter")
    parameter_name = "profile"

    def _chosen(self) -> QuerySet[Profile]:
        pk = self.value() or ""
        return Profile.objects.filter(pk=pk) if re.fullmatch(ID, pk) else Profile.objects.none()

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(profile.pk), profile.name) for profile in self._chosen()]

    def has_output(self) -> bool:
        return self.value() is not None

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(about_profiles(self._chosen())) if self.has_output() else queryset


def _in_words(in_words: Callable[[str], str], heading: Any) -> type[admin.AllValuesFieldListFilter]:
    """Return a filter that offers the codes in a column by their words."""

    class Filter(admin.AllValuesFieldListFilter):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            self.title = heading

        def choices(self, changelist: ChangeList) -> Any:
            everything, *codes = super().choices(changelist)
            worded = [choice | {"display": in_words(str(choice["display"]))} for choice in codes]
            return [everything, *sorted(worded, key=lambda choice: choice["display"])]

    return Filter


class AuditLineList(ChangeList):
    """Gives each entry of the page its `line`, all looked up together."""

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        add_lines(list(self.result_list))


def _link(text: str, path: str) -> str:
    return format_html('<a href="{}">{}</a>', path, text) if path else text


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnly, ForReviewers, admin.ModelAdmin[AuditEntry]):
    list_display = ["at", "by", "decision", "subject", "people", "details"]
    fields = ["at", "by", "decision", "subject", "people", "details", "action"]
    list_filter = [
        FighterFilter,
        ("subject_type", _in_words(kind_in_words, _("subject"))),
        ("action", _in_words(action_in_words, _("decision"))),
    ]
    list_select_related = ["actor"]
    search_fields = ["subject_id"]
    search_help_text = _("The name of a fighter, account, event or deck")
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    ordering = ["-id"]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return AuditLineList

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> AuditEntry | None:
        entry = super().get_object(request, *args, **kwargs)
        add_lines([entry] if entry else [])
        return entry

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        text = search_term.strip()
        return queryset.filter(matching(text)) if text else queryset, False

    @admin.display(description=_("By"), ordering="actor")
    def by(self, entry: AuditEntry) -> str:
        return entry.actor.shown_name if entry.actor else str(_("The site"))

    @admin.display(description=_("Decision"), ordering="action")
    def decision(self, entry: Any) -> str:
        return str(entry.line.what)

    @admin.display(description=_("Subject"))
    def subject(self, entry: Any) -> str:
        return _link(entry.line.subject, entry.line.path)

    @admin.display(description=_("Concerns"))
    def people(self, entry: Any) -> str:
        return format_html_join(", ", "{}", ((_link(each.name, each.path),) for each in entry.line.people))

    @admin.display(description=_("Reason or details"))
    def details(self, entry: Any) -> str:
        return " ".join(filter(None, (entry.line.reason, entry.line.details)))
