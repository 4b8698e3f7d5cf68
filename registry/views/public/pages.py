"""The galleries of fighters and cards, and the page of each fighter and card."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_filters import FilterSet

from common.web.links import public_url
from common.web.paging import page_of
from games.trading.enums import CardType, RuleSet, Tier
from registry.card_art.card_face import face_of
from registry.card_art.image_cache import images_of
from registry.card_art.photo_urls import portrait
from registry.models import Card, Profile
from registry.public import lookup
from registry.public.filters import CardFilter, FighterFilter
from registry.public.paging import listing_of
from registry.public.proof import bans, history_of, proof_of
from registry.public.records import verified_record
from registry.views.public.merge_redirects import follows_merged_card, follows_merged_fighter

# Thirty fills the last row of a grid that is two, three or five across.
PAGE_SIZE = 30


@require_safe
def fighters(request: HttpRequest) -> HttpResponse:
    context = _gallery(request, FighterFilter(request.GET, lookup.listed_fighters()))
    context["people"] = [fighter_tile(profile) for profile in context["page"]]
    return render(request, "registry/public/fighters.html", context)


@require_safe
def cards(request: HttpRequest) -> HttpResponse:
    context = _gallery(request, CardFilter(request.GET, lookup.published_cards()))
    context["cards"] = [(card.playable(), portrait(card), _record_on(card)) for card in context["page"]]
    return render(request, "registry/public/cards.html", {**context, "types": CardType.choices()})


@require_safe
@follows_merged_fighter
def fighter(request: HttpRequest, pk: int) -> HttpResponse:
    profile = lookup.public_fighter(pk)
    shown, record = [_image_context(card) for card in profile.cards.all()], verified_record(profile)
    context = {
        "profile": profile,
        "ring_names": profile.ring_names.all(),
        "record": record,
        "page": page_of(request, record.bouts),
        "cards": shown,
        "preview": shown[0]["preview"] if shown else "",
        "address": public_url(request.path),
        "description": _describe(profile),
        "is_own": request.user.is_authenticated and profile.keeper_id == request.user.pk,
    }
    return render(request, "registry/public/fighter.html", context)


@require_safe
@follows_merged_card
def card(request: HttpRequest, pk: str) -> HttpResponse:
    """Show the proof of a person's card, or the text and bans of a card from the catalogue."""
    row = lookup.public_card(pk)
    shown = _image_context(row)
    context = {"shown": shown, "face": shown["face"], "address": public_url(request.path)}
    if row.profile and row.revision:
        proof = proof_of(row.profile, row.revision)
        context |= {
            "profile": row.profile,
            "proof": proof,
            "page": page_of(request, proof.record.bouts),
            "history": history_of(pk),
            "tiers": list(Tier),
        }
        return render(request, "registry/public/proof.html", context)
    banned = bans(row.playable())
    context["description"] = shown["face"].paragraph
    context["rule_sets"] = [(rules, banned.get(rules)) for rules in RuleSet]
    return render(request, "registry/public/catalogue_card.html", context)


def _gallery(request: HttpRequest, filters: FilterSet) -> dict[str, Any]:
    # A filter that makes no sense finds nothing and says why, rather than being ignored.
    found = filters.qs if filters.is_valid() else filters.qs.none()
    listing = listing_of(filters.queryset, found, request.GET.get("search", ""), request.GET.get("gym", ""))
    chosen = set(filters.form.changed_data)
    return {
        "form": filters.form,
        "page": page_of(request, listing, PAGE_SIZE),
        "chosen": chosen,
        "narrowed": bool(chosen - {"search", "type"}),
    }


def _record_on(card: Card) -> str:
    return card.revision.record if card.revision and not card.revision.role else ""


def _describe(profile: Profile) -> str:
    record = _("Verified record %(record)s") % {"record": profile.record} if profile.discipline else ""
    facts = (
        profile.get_tier_display(),
        profile.get_discipline_display(),
        profile.get_crew_role_display(),
        record,
    )
    return " · ".join(filter(None, facts))


def fighter_tile(profile: Profile) -> dict[str, Any]:
    """Return what `fighter_tiles.html` shows of somebody from `listed_fighters`."""
    card = next(iter(profile.cards.all()), None)
    return {"profile": profile, "card": card and card.playable(), "photo": portrait(card) if card else ""}


def _image_context(card: Card) -> dict[str, Any]:
    """Return a card's face and the URLs of its images.

    The version in each URL makes browsers and social sites fetch an image that has changed.
    """
    version = f"?v={images_of(card).version}"
    return {
        "id": card.pk,
        "face": face_of(card.playable()),
        "portrait": portrait(card),
        "record": _record_on(card),
        "image": reverse("registry:card_image", args=[card.pk]) + version,
        "back": reverse("registry:card_back", args=[card.pk]) if card.profile_id else "",
        "preview": public_url(reverse("registry:card_preview", args=[card.pk]) + version),
    }
