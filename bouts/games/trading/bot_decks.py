"""The deck that a host has chosen for a bot: a published one, or one led by a Fighter card."""

from django.utils.translation import gettext as _

from common.errors import Refused
from decks.models import Deck as StoredDeck
from decks.services.legality import assess_counts, fighter_in_play
from games.interface import Json
from games.trading.decks.deck import Deck
from games.trading.decks.ready_made import deck_led_by
from games.trading.enums import RuleSet
from registry.models import Card


def chosen_for_bot(choices: Json, rules: RuleSet | None = None) -> Deck | None:
    """Return the deck that these terms ask for, or raise Refused. None leaves the bot a starter."""
    if card_id := choices.get("bot_fighter"):
        fighter = fighter_in_play(card_id, "bot_fighter")
        _require_may_be_fought(card_id, "bot_fighter")
        return deck_led_by(fighter, rules)
    return _published(choices["bot_deck"]) if isinstance(choices.get("bot_deck"), int) else None


def may_be_fought(card_id: str) -> bool:
    """Return whether a card may be picked out as an opponent, which a child's never is."""
    return not Card.objects.filter(id=card_id, profile__protection__gt="").exists()


def _require_may_be_fought(card_id: str, field: str) -> None:
    if not may_be_fought(card_id):
        raise Refused.about(field, _("No bot plays that Fighter card."), "not_for_bots")


def _published(deck_id: int) -> Deck:
    stored = StoredDeck.objects.filter(pk=deck_id, published=True).first()
    if stored is None:
        raise Refused.about("bot_deck", _("There is no published deck with that id."), "unknown_deck")
    assessment = assess_counts(stored.counts)
    if not assessment.legal:
        raise Refused.about("bot_deck", _("That deck is not legal, so no bot can play it."), "illegal_deck")
    deck = Deck(assessment.cards)
    _require_may_be_fought(deck.fighter.id, "bot_deck")
    return deck
