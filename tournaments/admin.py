"""The admin's read-only lists of events and leagues."""

from django.contrib import admin

from common.web.admin import ReadOnly
from tournaments.models import League, Tournament

SHOWN = ("id", "name", "owner", "game", "format", "mode", "status", "problem", "created_at")


@admin.register(Tournament)
class TournamentAdmin(ReadOnly, admin.ModelAdmin[Tournament]):
    list_display = SHOWN
    fields = SHOWN
    list_filter = ["status", "game", "mode"]
    list_select_related = ["owner"]
    search_fields = ["name"]


@admin.register(League)
class LeagueAdmin(ReadOnly, admin.ModelAdmin[League]):
    list_display = fields = ("id", "name", "owner", "scoring", "best_nights", "created_at")
    list_select_related = ["owner"]
    search_fields = ["name"]
