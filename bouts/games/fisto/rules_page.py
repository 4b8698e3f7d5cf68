"""The rules page of Super Fisto, with a row of cards to illustrate each topic."""

from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from bouts.games.adapter import RulesPage
from bouts.games.fisto.card_faces import BACK, card_art, faces
from games.fisto.cards import catalogue, deck_data
from games.fisto.text.card_text import TYPE_NAMES, card_text
from games.fisto.text.rulebook import CREDIT, rulebook

_EXAMPLES = {
    "chibis": (
        "blue blue rainbow red",
        gettext_noop("Blue goes on Blue, Rainbow on anything, and then Red on Rainbow."),
    ),
    "thracks": (
        "green chi-pool yellow",
        gettext_noop("The Green Chibi fuels Chi-Pool, which brings a Yellow Chibi along."),
    ),
    "fistoes": ("fisto pinchy", gettext_noop("Nobody wants to cast Pinchy. Burn it on a Fisto.")),
    "battles": (
        "hoogey-wa fisto double-fisto uber-fisto",
        gettext_noop(
            "The challenger wins with Über Fisto, so the caster draws 4. Their first Fisto can only Smash."
        ),
    ),
    "physics": ("drain x-ray nightmirror", gettext_noop("N1GHTM3RR0R wakes both of the cards beneath it.")),
    "chi": ("chi-1 chi-2 chi-3", gettext_noop("The level is how many cards it can detach.")),
    "snoop": ("spectral stalking shadow", gettext_noop("Hold all three, and you have won.")),
    "private": ("thumb-na slip-na", gettext_noop("Thumb-Na makes a Chi-Pile, and Slip-Na a Physics pile.")),
    "order": (
        "hoogey-wa drain",
        gettext_noop("Under Drain, trade hands first and then discard from your new one."),
    ),
}


def _context() -> dict[str, Any]:
    deck = faces(catalogue())
    return {
        "examples": [
            (key, [deck[card] for card in cards.split()], _(caption))
            for key, (cards, caption) in _EXAMPLES.items()
        ],
        "faces": deck,
        "back": card_art(BACK),
        "types": [
            (TYPE_NAMES[kind], list(group))
            for kind, group in groupby(deck.values(), lambda face: face.card.type)
        ],
    }


def _components() -> dict[str, Any]:
    return {"cards": [row | {"text": card_text(catalogue()[row["id"]])} for row in deck_data()["cards"]]}


RULES_PAGE = RulesPage(rulebook, CREDIT, _components, _context, "bouts.games.fisto.printing.print_and_play")
