from functools import cache

from django.apps import apps
from django.contrib import admin
from django.utils.text import capfirst

from common.admin_access import ForReviewers, ReadOnly
from common.models import AuditEntry


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnly, ForReviewers, admin.ModelAdmin[AuditEntry]):
    list_display = ["at", "actor", "decision", "subject", "details"]
    list_filter = ["action", "subject_type"]
    list_select_related = ["actor"]
    search_fields = ["=subject_id", "=actor__username"]
    search_help_text = "A username, or the subject's number"
    ordering = ["-id"]

    @admin.display(ordering="action")
    def decision(self, entry: AuditEntry) -> str:
        return capfirst(_in_words(entry.action))

    def subject(self, entry: AuditEntry) -> str:
        return f"{_kind(entry.subject_type)} {entry.subject_id}"

    def details(self, entry: AuditEntry) -> str:
        return "; ".join(f"{_in_words(name)}: {value}" for name, value in entry.data.items() if value != [])


@cache
def _kind(label: str) -> str:
    """An entry may outlive the model that it names."""
    names = (model._meta.verbose_name for model in apps.get_models() if model._meta.label_lower == label)
    return capfirst(str(next(names, label)))


def _in_words(code: str) -> str:
    return code.replace(".", ": ").replace("_", " ")
