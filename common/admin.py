from django.contrib import admin

from common.admin_access import ForReviewers, ReadOnly
from common.models import AuditEntry


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnly, ForReviewers, admin.ModelAdmin[AuditEntry]):
    list_display = ["at", "actor", "action", "subject_type", "subject_id", "data"]
    list_filter = ["action", "subject_type"]
    list_select_related = ["actor"]
    search_fields = ["=subject_id", "=actor__username"]
    ordering = ["-id"]
