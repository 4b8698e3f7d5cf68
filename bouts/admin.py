"""The read-only list of bouts in the admin site."""

from django.contrib import admin

from bouts.models import Bout
from common.web.admin import ReadOnly

# The seed, the setup and the seats' views are left out, because an administrator may be playing too.
SHOWN = ("id", "game", "status", "host", "ending", "failures", "due_at", "created_at", "ended_at")


@admin.register(Bout)
class BoutAdmin(ReadOnly, admin.ModelAdmin[Bout]):
    list_display = SHOWN
    fields = SHOWN
    list_filter = ["status", "game"]
    list_select_related = ["host"]
    ordering = ["-failures", "-id"]
