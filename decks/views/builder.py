"""The deck builder's page, and the requests that its script makes.

The script shows each tap at once, but only the server decides whether the deck is legal.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from accounts.services.lookup import actor
from common.api.requests import validated
from common.errors import Refused
from common.web import rate_limits
from decks.api.serializers import CountChangesSerializer
from decks.models import NAME_LENGTH, Deck
from decks.services import editing, queries
from decks.views.deck_summary import SECTIONS, requested_rules, section_of, summarise_deck
from games.text import fold, with_commas
from games.trading.cards import Card, EventCard, FightCard, FighterCard, TechniqueCard, is_person
from games.trading.cards.catalogue import catalogue
from games.trading.decks.lists import MAX_COUNT
from games.trading.decks.rules import is_off_discipline
from games.trading.engine.rule_sets import banned_reason
from games.trading.enums import STAT_LABELS, Discipline, RuleSet, Tier
from games.trading.text.card_text import card_paragraph, type_line
from games.translation import cached_by_language
from registry.card_art.photo_urls import Portrait, portraits

PEOPLE_SHOWN = 24


@dataclass(frozen=True)
class LibraryTile:
    """A card in the builder's library, with the values that its filters read."""

    card: Card
    photo: Portrait

    @property
    def section(self) -> str:
        return section_of(self.card)

    @property
    def kind(self) -> str:
        return type_line(self.card)

    @property
    def text(self) -> str:
        if isinstance(self.card, FighterCard):
            return " · ".join(
                f"{STAT_LABELS[stat]} {value}" for stat, value in self.card.stats._asdict().items()
            )
        return card_paragraph(self.card)

    @property
    def disciplines(self) -> str:
        if not isinstance(self.card, TechniqueCard):
            return ""
        taught = self.card.disciplines
        return (
            _("Every discipline")
            if len(taught) == len(Discipline)
            else with_commas(one.label for one in taught)
        )

    @property
    def name_key(self) -> str:
        return fold(self.card.shown_name)

    @property
    def words(self) -> str:
        text = "" if isinstance(self.card, FighterCard) else self.text
        names = " ".join(dict.fromkeys([self.card.shown_name, self.card.name]))
        return fold(f"{names} {self.kind} {text}")


@login_required
@gzip_page
@never_cache
@require_safe
def build(request: HttpRequest, deck_id: int) -> HttpResponse:
    deck = editing.own_deck(actor(request), deck_id)
    context = {
        "deck": deck,
        "state": _state(request, deck),
        "library": _catalogue_tiles(),
        "sections": [(key, label) for key, label in SECTIONS.items() if key != "event"],
        "disciplines": list(Discipline),
        "tiers": list(Tier),
        "gas": sorted({card.gas for card in catalogue().values() if isinstance(card, FightCard)}),
        "rule_sets": list(RuleSet),
        "name_length": NAME_LENGTH,
        "most": MAX_COUNT,
    }
    return render(request, "decks/build.html", context)


@gzip_page
@never_cache
@require_safe
def state(request: HttpRequest, deck_id: int) -> HttpResponse:
    return _reply_with_state(request, deck_id, lambda: None)


@gzip_page
@require_POST
def change(request: HttpRequest, deck_id: int) -> HttpResponse:
    def save() -> None:
        try:
            sent = json.loads(request.POST.get("changes", ""))
        except (ValueError, RecursionError):
            raise Refused(_("The changes are not JSON."), code="invalid") from None
        changes = validated(CountChangesSerializer, {"changes": sent})["changes"]
        editing.change_cards(actor(request), deck_id, [editing.Change(**one) for one in changes])

    return _reply_with_state(request, deck_id, save)


@require_POST
def rename(request: HttpRequest, deck_id: int) -> HttpResponse:
    name, was = request.POST.get("name", ""), request.POST.get("was")
    return _reply_with_state(
        request, deck_id, lambda: editing.rename_deck(actor(request), deck_id, name, was)
    )


@require_POST
def complete(request: HttpRequest, deck_id: int) -> HttpResponse:
    def fill() -> None:
        rate_limits.spend(request, "deck_work")
        editing.complete_deck(actor(request), deck_id, requested_rules(request))

    return _reply_with_state(request, deck_id, fill)


@gzip_page
@require_safe
def people(request: HttpRequest) -> HttpResponse:
    """Search the cards of real fighters and crew, who are too many to send with the page."""
    asked = {key: request.GET.get(key, "") for key in ("words", "card_type", "discipline", "tier")}
    found = queries.find_people(**asked, most=PEOPLE_SHOWN + 1)
    return JsonResponse({"tiles": _tiles(found[:PEOPLE_SHOWN]), "more": len(found) > PEOPLE_SHOWN})


def _reply_with_state(request: HttpRequest, deck_id: int, act: Callable[[], object]) -> JsonResponse:
    """Make a change, and reply with the deck as it then stands.

    A refusal comes with the deck too, so that the page can put itself right.
    """
    reply: dict[str, object] = {}
    refusal = None
    try:
        act()
    except Refused as error:
        refusal = error
    try:
        reply["state"] = _state(request, editing.own_deck(actor(request), deck_id))
    except Refused as error:
        refusal = error
    if refusal:
        return JsonResponse(
            {**reply, "error": refusal.body()}, status=refusal.status, headers=refusal.headers
        )
    return JsonResponse(reply)


def _state(request: HttpRequest, deck: Deck) -> dict[str, object]:
    counts, rules = deck.counts, requested_rules(request) or deck.rules
    summary = summarise_deck(counts, rules)
    fighter = summary.assessment.fighter
    context = {"deck": deck, "summary": summary}
    return {
        "name": deck.name,
        "counts": counts,
        "legal": summary.assessment.legal,
        "disciplines": fighter.disciplines if fighter else [],
        "own_rules": deck.rules.label,
        "off_discipline": [id for id, card in catalogue().items() if is_off_discipline(card, fighter)],
        "banned": {id: why for id, card in catalogue().items() if (why := banned_reason(card, rules))},
        "parts": {
            part: render_to_string(f"decks/parts/{part}.html", context)
            for part in ("meter", "slip", "verdict", "shape")
        },
    }


@cached_by_language()
def _catalogue_tiles() -> SafeString:
    def order(card: Card) -> tuple[int, int, str]:
        return list(SECTIONS).index(section_of(card)), getattr(card, "gas", 0), fold(card.shown_name)

    return _tiles(
        sorted((card for card in catalogue().values() if not isinstance(card, EventCard)), key=order)
    )


def _tiles(cards: Sequence[Card]) -> SafeString:
    photos = portraits([card.id for card in cards if is_person(card)])
    tiles = [LibraryTile(card, photos.get(card.id, "")) for card in cards]
    return render_to_string("decks/parts/tiles.html", {"tiles": tiles})
