"""Decks that are entered in an event: held to its limits, and frozen with their cards' values."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from bouts.games.adapter import Lineup
from decks.services.legality import legal_deck
from games.dice import Dice
from games.interface import Json
from games.trading.cards import CornerCard, card_from_json, card_to_json
from games.trading.cards.catalogue import catalogue
from games.trading.cards.people import corner_card
from games.trading.decks.deck import Deck
from games.trading.decks.rules import STANDARD, Limits, assess_cards
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline, Tier
from games.trading.versions import RULES_VERSION
from registry.cards.playable import card_names, revision_ids


def limits_of(terms: Json) -> Limits:
    cap = terms.get("top_tier")
    return Limits(purse=terms.get("purse", STANDARD.purse), top_tier=Tier(cap) if cap else None)


def describe_limits(terms: Json) -> list[str]:
    limits = limits_of(terms)
    labels = [
        "purse" in terms and _("Purse %(purse)s") % {"purse": limits.purse},
        limits.top_tier and _("Up to %(top_tier)s") % {"top_tier": limits.top_tier.label},
        terms.get("title_final") and not terms["title"] and _("Title final"),
    ]
    return [label for label in labels if label]


def starter_within(limits: Limits, suited: Sequence[Discipline], dice: Dice) -> Discipline:
    """Pick a starter that is within the limits. If none is, pick any, and `freeze` will say why not."""
    legal = [each for each in suited if assess_cards(starter_deck(each).cards, limits).legal]
    return dice.pick(legal or suited)


def freeze(card_ids: Iterable[str], limits: Limits) -> Lineup:
    """Return a line-up that holds these cards as they are today, or raise Refused if they are not legal."""
    return Lineup(frozen_cards(legal_deck(card_ids, limits)), public=False)


def frozen_cards(deck: Deck) -> Json:
    """Return the data of a line-up that holds a deck's values, and so needs none of its cards in play."""
    ids = [card.id for card in deck.cards]
    frozen = {card.id: card_to_json(card) for card in set(deck.cards)}
    return {"cards": ids, "frozen": frozen, "revisions": revision_ids(ids), "version": RULES_VERSION}


def thaw(lineup: Json, version: int) -> Deck:
    """Return the deck that `freeze` stored in a line-up, for a bout of this rules version."""
    cards = {id: card_from_json(card) for id, card in lineup["frozen"].items()}
    if lineup.get("version", 1) != version:
        # It was entered on the other side of an upgrade, and must have the same cards as its opponents.
        crew = [card for card in cards.values() if isinstance(card, CornerCard)]
        cards |= {card.id: corner_card(card.id, card.name, card.tier, card.role, version) for card in crew}
        cards |= catalogue(version)
    return Deck(tuple(cards[id] for id in lineup["cards"]))


def describe(lineup: Json) -> list[str]:
    """Return a frozen line-up as the lines of a deck list."""
    ids = lineup["cards"]
    names = card_names(ids)
    names |= {id: catalogue()[id].shown_name for id in ids if id in catalogue()}
    return [f"{ids.count(id)} {names.get(id) or lineup['frozen'][id]['name']}" for id in dict.fromkeys(ids)]
