"""The admin's read-only list of events."""

from django.contrib import admin

from common.web.admin import ReadOnly
from tournaments.models import Tournament

SHOWN = ("id", "name", "owner", "game", "format", "mode", "status", "problem", "created_at")


@admin.register(Tournament)
class TournamentAdmin(ReadOnly, admin.ModelAdmin[Tournament]):
    list_display = SHOWN
    fields = SHOWN
    list_filter = ["status", "game", "mode"]
    list_select_related = ["owner"]
    search_fields = ["name"]
