"""Sends whoever asks for a merged profile or card to the one that took its place."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from games.trading.enums import CardType
from registry.models import Card, Profile

View = Callable[..., HttpResponseBase]


def _redirecting(survivor_of: Callable[[Any], object]) -> Callable[[View], View]:
    """Return a view decorator that redirects if `survivor_of` finds another id for one in the URL."""

    def decorate(view: View) -> View:
        @wraps(view)
        def follow(request: HttpRequest, **named: Any) -> HttpResponseBase:
            survivors = {name: survivor_of(pk) or pk for name, pk in named.items()}
            if request.resolver_match and survivors != named:
                address = reverse(request.resolver_match.view_name, kwargs=survivors, query=request.GET)
                return redirect(address, permanent=True)
            return view(request, **named)

        return follow

    return decorate


def _surviving_fighter(pk: int) -> int | None:
    return Profile.objects.filter(pk=pk).values_list("merged_into", flat=True).first()


def _surviving_card(pk: str) -> str | None:
    merged = Card.objects.filter(pk=pk, profile__merged_into__isnull=False)
    if not (found := merged.values_list("type", "profile__merged_into").first()):
        return None
    card_type, survivor = found[0], Profile(pk=found[1])
    heir = survivor.fighter_card_id if card_type == CardType.FIGHTER else survivor.corner_card_id
    return heir if Card.objects.filter(pk=heir).exists() else None


follows_merged_fighter = _redirecting(_surviving_fighter)
follows_merged_card = _redirecting(_surviving_card)
