"""The list of bouts in the admin site, from which an administrator can void one that is stuck."""

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.services.lookup import actor
from bouts.models import Bout, Status
from bouts.services.voiding import LONGEST_REASON, void_stuck_bout
from common.errors import Refused
from common.web.admin import ReadOnly, WithActions

# The seed, the setup and the seats' views are left out, because an administrator may be playing too.
SHOWN = (
    *("id", "game", "rules_version", "status", "host", "ending"),
    *("failures", "due_at", "created_at", "ended_at"),
)
MOST_VOIDED_AT_ONCE = 100
_REASON = _("Reason, for the audit log")


class VoidForm(forms.Form):
    reason = forms.CharField(
        max_length=LONGEST_REASON,
        widget=forms.Textarea({"rows": 3, "cols": 20, "placeholder": _REASON, "aria-label": _REASON}),
    )


@admin.register(Bout)
class BoutAdmin(ReadOnly, WithActions[Bout]):
    list_display = SHOWN
    fields = SHOWN
    list_filter = ["status", "game"]
    list_select_related = ["host"]
    ordering = ["-failures", "-id"]
    actions = ["void"]

    @admin.action(description=_("Void as stuck"))
    def void(self, request: HttpRequest, selected: QuerySet[Bout]) -> HttpResponse | None:
        """Ask for a reason, and once it is given void the selected bouts that are live."""
        live = selected.filter(status=Status.LIVE).prefetch_related("seats__user")
        bouts = list(live[: MOST_VOIDED_AT_ONCE + 1])
        if not 0 < len(bouts) <= MOST_VOIDED_AT_ONCE:
            text = gettext("Select from 1 to %(most)d bouts that are under way.")
            messages.error(request, text % {"most": MOST_VOIDED_AT_ONCE})
            return None
        form = VoidForm(request.POST if "reason" in request.POST else None)
        if not form.is_valid():
            context = {"title": gettext("Void as stuck"), "bouts": bouts, "form": form}
            return render(request, "admin/void_bouts.html", self.admin_site.each_context(request) | context)
        for bout in bouts:
            try:
                void_stuck_bout(actor(request), bout.pk, form.cleaned_data["reason"])
            except Refused as error:
                messages.error(request, f"{bout}: {error.detail}")
            else:
                messages.success(request, gettext("Bout %(number)d is void.") % {"number": bout.pk})
        return None
