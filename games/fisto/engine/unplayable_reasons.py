"""Explains why a card that appears in none of a player's options cannot be used.

A view stores these reasons, so they are English until `translated_reason` is given one.
"""

from collections.abc import Sequence
from functools import cache

from games.fisto import cards
from games.fisto.engine.decisions import Decision
from games.fisto.engine.options import chi_piles
from games.fisto.engine.piles import CHI
from games.fisto.engine.table import FistoTable
from games.translation import card_name, gettext_noop, in_english
from games.translation import gettext as _

_MISSING_PARTNER = {
    cards.CHI_POOL: gettext_noop("Chi-Pool needs a Chibi to go with it."),
    cards.THUMB_NA: gettext_noop("Thumb-Na needs a Chibi to show with it."),
    cards.SLIP_NA: gettext_noop(
        "Slip-Na needs a Physics card, or a private Physics pile to steal or destroy."
    ),
    cards.FOB_OFF: gettext_noop("Fob-Off needs another card to give away."),
}


def _wrong_colour(card: str, top: str) -> str:
    return _("A %(card)s cannot go on a %(top)s.") % {"card": card_name(card), "top": card_name(top)}


_english_wrong_colour = cache(in_english(_wrong_colour))


def translated_reason(reason: str, card: str, chi_pile: Sequence[str], deck: cards.Cards) -> str:
    """Return, in the reader's language, a reason that `why_not` gave while the Chi-Pile held these cards."""
    names = [deck[id].name for id in (card, *chi_pile[-1:]) if id in deck]
    is_wrong_colour = len(names) == 2 and reason == _english_wrong_colour(*names)
    return _wrong_colour(*names) if is_wrong_colour else _(reason)


def why_not(table: FistoTable, decision: Decision, card: str) -> str | None:
    seat = decision.seat
    if table.is_blind(seat):
        # The words are the same whatever the hand holds, since its owner may not see it.
        return (
            None
            if decision.question in ("flipped", "place")
            else gettext_noop("Under Blackout you cannot name a card.")
        )
    if card not in table.players[seat].hand:
        return gettext_noop("You do not hold that card.")
    if decision.question == "turn":
        return _on_a_turn(table, seat, card)
    if decision.question not in ("respond", "battle"):
        return None
    if table.cards[card].type != "fisto":
        return gettext_noop("Only a Fisto can counter.")
    if card not in table.usable_cards(seat):
        return gettext_noop("That Fisto is shown as your second card.")
    return gettext_noop("A counter must be of a higher level than the last Fisto.")


def _on_a_turn(table: FistoTable, seat: int, card: str) -> str:
    main, kind = table.piles[CHI].cards, table.cards[card].type
    if table.turn.played:
        return gettext_noop("You have made this turn’s play.")
    if not main:
        return gettext_noop("The Chi-Pile must be started with a Chibi.")
    if kind == "chibi":
        return _english_wrong_colour(table.cards[card].name, table.cards[main[-1]].name)
    if kind == "snoop":
        return gettext_noop("You drew Stalking Snoop, so it must wait a full round.")
    tops = [top for key in chi_piles(table, seat) for top in table.piles[key].cards[-1:]]
    has_chibi = any(table.cards[top].type == "chibi" for top in tops)
    has_chi = any(table.cards[held].type == "chi" for held in table.players[seat].hand)
    if has_chibi or has_chi:
        return _MISSING_PARTNER.get(card, gettext_noop("It has no target."))
    return gettext_noop("A Thrack needs fuel: a Chibi on top of the pile, or a Chi from your hand.")
