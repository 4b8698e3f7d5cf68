"""The pages on which a player blocks another, and sees whom they block."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.services.lookup import actor, user_or_404
from common.web import rate_limits
from common.web.paging import page_of
from moderation.services import blocking


@require_POST
@login_required
def block(request: HttpRequest, username: str) -> HttpResponse:
    rate_limits.spend(request, "blocks")
    other = user_or_404(username)
    blocking.block(actor(request), other)
    messages.success(request, _("You have blocked %(name)s.") % {"name": other.shown_name})
    return redirect("moderation:blocked")


@require_POST
@login_required
def unblock(request: HttpRequest, username: str) -> HttpResponse:
    other = user_or_404(username)
    blocking.unblock(actor(request), other)
    messages.success(request, _("You no longer block %(name)s.") % {"name": other.shown_name})
    return redirect("moderation:blocked")


@require_safe
@login_required
def blocked_players(request: HttpRequest) -> HttpResponse:
    page = page_of(request, blocking.blocks_of(actor(request)))
    return render(request, "moderation/blocked.html", {"page": page})
