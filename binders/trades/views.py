"""The pages on which collectors find each other, and compose and answer offers."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Case, Q, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.services.lookup import actor, user_named, user_or_404
from binders.models import Copy, Trade, TradeStatus
from binders.services.access import is_public
from binders.trades import access, offers
from binders.trades.presenters import OneSide, with_notes
from binders.trades.shelves import LARGEST_SHELF, SHELF_SIZE, shelf_of
from binders.trades.suggestions import suggestions_for
from common.api.fields import MOST_ID
from common.errors import Conflict, Forbidden, Refused
from common.web import rate_limits
from common.web.forms import add_refusal
from common.web.paging import page_of

_TRADES_A_PAGE = 20


class CopiesField(forms.TypedMultipleChoiceField):
    """Takes the ids of ticked copies. The service says whether each can be traded."""

    def __init__(self) -> None:
        super().__init__(coerce=forms.IntegerField(min_value=1, max_value=MOST_ID).clean, required=False)

    def valid_value(self, value: str) -> bool:
        return bool(value)


class OfferForm(forms.Form):
    give = CopiesField()
    take = CopiesField()
    search = forms.CharField(max_length=120, required=False)
    size = forms.IntegerField(min_value=1, max_value=LARGEST_SHELF, required=False)
    more = forms.ChoiceField(choices=[("give", "give"), ("take", "take")], required=False)


class PartnerForm(forms.Form):
    name = forms.CharField(
        label=_("Trade with"),
        max_length=150,
        widget=forms.TextInput({"autocapitalize": "none", "placeholder": _("A username")}),
    )


@require_safe
@login_required
def trades(request: HttpRequest) -> HttpResponse:
    """List the user's offers, the open ones first, and take the name of somebody to trade with."""
    user, form = actor(request), PartnerForm(request.GET if "name" in request.GET else None)
    if form.is_valid():
        try:
            other = user_named(form.cleaned_data["name"])
            access.require_partners(user, other)
        except Refused as error:
            form.add_error("name", error.detail)
        else:
            return redirect("binders:new_trade", other.username)
    is_open = Q(status=TradeStatus.OPEN)
    turn = Case(When(is_open & Q(receiver=user), then=0), When(is_open, then=1), default=2)
    page = page_of(request, access.trades_of(user).order_by(turn, "-pk"), _TRADES_A_PAGE)
    return render(
        request,
        "binders/trades/list.html",
        {"form": form, "page": page, "offers": [OneSide.by(user, trade) for trade in page]},
    )


@require_safe
@login_required
def suggestions(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    if user.is_guest:
        return redirect("binders:trades")
    rate_limits.spend(request, "suggestions")
    return render(request, "binders/trades/suggestions.html", {"suggestions": suggestions_for(user)})


@require_safe
@login_required
def trade(request: HttpRequest, pk: int) -> HttpResponse:
    user = actor(request)
    seen = OneSide.by(user, access.trade_for(user, pk))
    giving, getting = with_notes(user, seen)
    return render(request, "binders/trades/trade.html", {"seen": seen, "giving": giving, "getting": getting})


@require_http_methods(["GET", "POST"])
@login_required
def new_trade(request: HttpRequest, username: str) -> HttpResponse:
    user, other = actor(request), user_or_404(username)
    if user.is_guest and request.method == "GET":
        return redirect("binders:trades")
    return _compose(request, other, partial(offers.offer, user, other))


@require_http_methods(["GET", "POST"])
@login_required
def counter(request: HttpRequest, pk: int) -> HttpResponse:
    user = actor(request)
    seen = OneSide.by(user, access.trade_for(user, pk))
    try:
        offers.require_open(seen.trade)
    except Conflict as error:
        return _too_late(request, pk, error) if request.method == "POST" else redirect(seen.trade)
    return _compose(request, seen.other, partial(offers.counter, user, pk), seen)


def _compose(
    request: HttpRequest,
    other: User,
    send: Callable[[list[int], list[int]], Trade],
    earlier: OneSide | None = None,
) -> HttpResponse:
    """Show both binders with some copies ticked, or send the offer that those make."""
    user, is_sent = actor(request), request.method == "POST"
    access.require_partners(user, other)
    sent: Any = request.POST if is_sent else request.GET
    if earlier and not sent:
        sent = {"give": [copy.pk for copy in earlier.giving], "take": [copy.pk for copy in earlier.getting]}
    form = OfferForm(sent)
    is_valid = form.is_valid()
    give, take, search, size = (form.cleaned_data.get(name) for name in ("give", "take", "search", "size"))
    give, take, search, size = give or [], take or [], search or "", size or SHELF_SIZE
    # The shelf that was asked for more opens at its first new tile, and not at its start again.
    more, seen_before = form.cleaned_data.get("more"), size
    if more:
        size = min(2 * size, LARGEST_SHELF)
    if is_sent and is_valid:
        rate_limits.spend(request, "offers")
        try:
            trade = send(give, take)
        except Forbidden:
            raise
        except Refused as error:
            add_refusal(form, error)
        else:
            messages.success(request, gettext("Your offer is with %(name)s.") % {"name": other.shown_name})
            return redirect(trade)
    own = Copy.objects.tradeable().filter(owner=user)
    theirs = access.may_be_asked_for(other, earlier.trade if earlier else None)
    context = {
        "other": other,
        "earlier": earlier,
        "problems": [problem for problems in form.errors.values() for problem in problems],
        "search": search,
        "size": size,
        "more": more,
        "seen_before": seen_before,
        "is_private": not is_public(other),
        "own_first_week_ends": access.first_week_ends(user),
        "their_first_week_ends": access.first_week_ends(other),
        "own": shelf_of(own, give[:LARGEST_SHELF], other if is_public(other) else None, search, size),
        "theirs": shelf_of(theirs, take[:LARGEST_SHELF], user, search, size),
    }
    return render(request, "binders/trades/compose.html", context, status=400 if form.errors else 200)


@require_POST
@login_required
def answer(request: HttpRequest, pk: int, act: Callable[[User, int], Trade]) -> HttpResponse:
    """Accept, decline or withdraw an offer."""
    user = actor(request)
    try:
        trade = act(user, pk)
    except Conflict as error:
        return _too_late(request, pk, error)
    if trade.status == TradeStatus.ACCEPTED:
        messages.success(request, gettext("Done. The copies have changed hands."))
    return redirect(trade)


def _too_late(request: HttpRequest, pk: int, refusal: Conflict) -> HttpResponse:
    """Say why an offer cannot be answered, on its own page or on that of the offer that replaced it."""
    messages.error(request, refusal.detail)
    trade = access.trade_for(actor(request), pk)
    return redirect(getattr(trade, "replacement", trade))
