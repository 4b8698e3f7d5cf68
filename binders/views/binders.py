"""The pages of a binder: its pockets, sets and want list, and the picture for its link."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_POST, require_safe

from accounts.models import User
from accounts.services.lookup import actor, viewer
from binders import presenters, sets
from binders.link_preview import CARDS_SHOWN, draw_binder_preview
from binders.models import Copy
from binders.services import access, arranging
from common.background import run_aside_promptly
from common.web import rate_limits
from common.web.downloads import download
from common.web.links import public_url
from common.web.paging import page_of
from registry.card_art.image_cache import image_files_for
from registry.models import Card

POCKETS_A_SHEET = 9
POCKETS_A_SPREAD = 2 * POCKETS_A_SHEET
_SLOTS_A_PAGE = 120


@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    """Send a collector to their own binder, and a visitor to their first pack."""
    user = viewer(request)
    return redirect("binders:binder", user.username) if user else redirect("binders:packs")


def _binder_context(request: HttpRequest, username: str) -> dict[str, Any]:
    """Return the context that every page of a binder has, or refuse if the binder is private."""
    user = viewer(request)
    owner = access.collector_named(user, username)
    return {"owner": owner, "is_own": owner == user, "copies": access.copies_in_binder(user, owner)}


@require_safe
def binder(request: HttpRequest, username: str) -> HttpResponse:
    context = _binder_context(request, username)
    owner, copies = context["owner"], context["copies"]
    chosen = {name: request.GET.get(name, "")[:120] for name in ("show", "search", "order")}
    page = page_of(request, presenters.by_card(copies, **chosen), POCKETS_A_SPREAD)
    pockets: list[presenters.Pocket | None] = [*presenters.pockets_of(page)]
    pockets += [None] * (POCKETS_A_SPREAD - len(pockets))
    totals = presenters.totals_of(copies)
    context |= chosen | {
        "page": page,
        "sheets": [pockets[:POCKETS_A_SHEET], pockets[POCKETS_A_SHEET:]],
        "totals": totals,
        "showcase": presenters.showcase_of(copies),
        "is_public": access.is_public(owner),
        "address": public_url(request.path),
        "description": _summary(totals),
        "preview": public_url(reverse("binders:preview", args=[owner.username], query={"v": totals.copies})),
    }
    return render(request, "binders/binder.html", context)


def _summary(totals: presenters.Totals) -> str:
    return ngettext("%(count)s card collected", "%(count)s cards collected", totals.cards) % {
        "count": f"{totals.cards:,}"
    }


@require_safe
@conditional_page
@cache_control(private=True, no_cache=True)
def preview(request: HttpRequest, username: str) -> HttpResponse:
    """Serve a binder's picture as a stranger sees it. It is never stored, since a person may withdraw."""
    rate_limits.spend(request, "images")
    owner = access.collector_named(viewer(request), username)
    copies = access.copies_in_binder(None, owner)
    cards = presenters.best_cards(copies, CARDS_SHOWN)
    words = (_("The binder of"), owner.shown_name, _summary(presenters.totals_of(copies)))
    with image_files_for(cards) as images:
        return download("binder.jpg", run_aside_promptly(draw_binder_preview, *words, list(images.values())))


@require_POST
@login_required
def privacy(request: HttpRequest) -> HttpResponse:
    rate_limits.spend(request, "binders")
    user, public = actor(request), request.POST.get("public") == "yes"
    arranging.set_public(user, public)
    messages.success(request, _("Anyone can see your binder.") if public else _("Your binder is private."))
    return redirect("binders:binder", user.username)


@require_safe
def all_sets(request: HttpRequest, username: str) -> HttpResponse:
    context = _binder_context(request, username)
    return render(request, "binders/sets.html", context | {"sets": sets.sets_of(context["copies"])})


@require_safe
def one_set(request: HttpRequest, kind: str, key: str, username: str = "") -> HttpResponse:
    """Show a set with its gaps: in the named binder, or else in the viewer's own."""
    user = viewer(request)
    name = username or (user.username if user else "")
    context = _binder_context(request, name) if name else {"copies": Copy.objects.none()}
    card_set = sets.set_named(kind, key)
    held = presenters.lowest_copies(context["copies"], card_set.cards)
    cards = Card.objects.filter(pk__in=card_set.cards).select_related("revision", "profile")
    page = page_of(request, cards.order_by("-tier_rank", "search_name", "pk"), _SLOTS_A_PAGE)
    for card in page:
        if card.pk in held:
            held[card.pk].card = card
    wanted = _wanted_by(user) if context.get("is_own") else set()
    context |= {
        "progress": sets.Progress(card_set, len(held)),
        "page": page,
        "slots": [(card, held.get(card.pk), card.pk in wanted) for card in page],
        "wants_any": not wanted.isdisjoint(card_set.cards),
        "unwanted": [card.pk for card in page if card.pk not in held and card.pk not in wanted],
    }
    return render(request, "binders/set.html", context)


def _wanted_by(user: User | None) -> set[str]:
    return set(user.wants.values_list("card", flat=True)) if user else set()


@require_safe
def wants(request: HttpRequest, username: str) -> HttpResponse:
    context, user = _binder_context(request, username), viewer(request)
    wanted = arranging.wants_of(context["owner"]).select_related("card__revision", "card__profile")
    page = page_of(request, wanted, 2 * POCKETS_A_SPREAD)
    held = {}
    if user and not context["is_own"]:
        held = presenters.lowest_copies(user.copies.tradeable(), [want.card_id for want in page])
    return render(request, "binders/wants.html", context | {"page": page, "viewer_holds": held})


@require_POST
@login_required
def change_wants(request: HttpRequest) -> HttpResponse:
    rate_limits.spend(request, "binders")
    user = actor(request)
    arranging.remove_wants(user, request.POST.getlist("remove"))
    arranging.add_wants(user, request.POST.getlist("add"))
    back = request.POST.get("next", "")
    if back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None):
        return redirect(back)
    return redirect("binders:wants", user.username)
