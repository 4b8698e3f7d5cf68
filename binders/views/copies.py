"""The page of one copy, and the page on which a person sees who collects them and may opt out."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.services.lookup import actor, viewer
from binders import presenters
from binders.services import access, arranging, people
from common.web import rate_limits
from games.trading.enums import CardType, Tier
from registry.models import Profile
from registry.services.access import require_editor_or_manager

_OTHERS_SHOWN = 24


@require_safe
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    user = viewer(request)
    shown = access.copy_to_show(user, pk)
    assert shown.owner
    others = access.copies_in_binder(user, shown.owner).filter(card=shown.card).exclude(pk=pk)
    context = {
        "copy": shown,
        "card": shown.card,
        "owner": shown.owner,
        "is_own": shown.owner == user,
        "held_since": Tier(presenters.tier_when_acquired(shown)) if shown.card.profile_id else None,
        "history": presenters.history_of(shown, user),
        "others": others.order_by("serial")[:_OTHERS_SHOWN],
        "is_fighter": shown.card.published and shown.card.type == CardType.FIGHTER,
        "is_tradeable": shown.owner.copies.tradeable().filter(pk=pk).exists(),
    }
    return render(request, "binders/copy.html", context)


@require_POST
@login_required
def showcase(request: HttpRequest, pk: int) -> HttpResponse:
    rate_limits.spend(request, "binders")
    user, showcased = actor(request), request.POST.get("showcased") == "yes"
    changed = arranging.set_showcased(user, pk, showcased)
    return redirect("binders:binder", user.username) if showcased else redirect(changed)


@require_http_methods(["GET", "POST"])
@login_required
def collectors(request: HttpRequest, pk: int) -> HttpResponse:
    user, profile = actor(request), get_object_or_404(Profile.objects.current(), pk=pk)
    require_editor_or_manager(user, profile)
    if request.method == "POST":
        rate_limits.spend(request, "binders")
        people.set_opted_out(user, profile, request.POST.get("opted_out") == "yes")
        messages.success(request, _("Your choice has been saved."))
        return redirect("binders:collectors", pk)
    return render(request, "binders/collectors.html", {"collected": presenters.collected(profile)})
