"""The kinds of news about a deck. They name no card, since the deck's page does that."""

from django.utils.translation import gettext_lazy as _

from accounts.news.kinds import Kind, Subjects
from decks.models import Deck

_DECKS = Subjects(
    Deck.objects.all(),
    page=lambda story: story.subject.get_absolute_url(),
    gone=_("This was about a deck that you have since deleted."),
    words=lambda story: {"deck": story.subject.name},
)
CARD_RETIRED = Kind(
    "deck.card_retired",
    _DECKS,
    _("Your deck “%(deck)s” is no longer legal: one of its cards has been retired."),
)
CARD_CHANGED = Kind(
    "deck.card_changed", _DECKS, _("Your deck “%(deck)s” is no longer legal: one of its cards has changed.")
)
OVER_PURSE = Kind(
    "deck.over_purse",
    _DECKS,
    _(
        "Your deck “%(deck)s” is no longer legal: a card has changed, and it now costs %(cost)d against a "
        "Purse of %(purse)d."
    ),
)
