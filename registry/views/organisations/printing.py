"""The page where a gym's manager chooses cards, and the PDF of them."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.services.lookup import actor
from common.errors import Refused
from common.web import rate_limits
from common.web.downloads import download
from games.text import fold
from registry.card_art.photo_urls import portrait
from registry.models import Organisation
from registry.organisations.access import managed_gym
from registry.organisations.printing import MOST_CARDS, MOST_COPIES, Layout, cards_of, gym_pdf


class PrintForm(forms.Form):
    layout = forms.ChoiceField(
        label=_("Where will it be printed?"),
        choices=Layout.choices,
        initial=Layout.HOME,
        widget=forms.RadioSelect,
    )
    copies = forms.IntegerField(
        label=_("Copies of each, at home"), min_value=1, max_value=MOST_COPIES, initial=1, required=False
    )


@login_required
@require_safe
def choose(request: HttpRequest, pk: int) -> HttpResponse:
    gym = managed_gym(actor(request), pk)
    cards = [(card, card.playable(), portrait(card)) for card in cards_of(gym)]
    context = {"organisation": gym, "form": PrintForm(), "cards": cards, "most": MOST_CARDS}
    return render(request, "registry/organisations/print.html", context)


@login_required
@require_safe
@cache_control(private=True, no_cache=True)
def pdf(request: HttpRequest, pk: int) -> HttpResponse:
    gym, form = managed_gym(actor(request), pk), PrintForm(request.GET)
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Refused.about(name, f"{form[name].label} {errors[0]}")
    given = form.cleaned_data
    return pdf_reply(request, gym, request.GET.getlist("card"), given["layout"], given["copies"] or 1)


def pdf_reply(
    request: HttpRequest, gym: Organisation, cards: list[str], layout: str, copies: int
) -> HttpResponse:
    rate_limits.spend(request, "prints")
    name = slugify(fold(gym.name))[:60] or "gym"
    return download(f"{name}-cards.pdf", gym_pdf(actor(request), gym, cards, layout, copies))
