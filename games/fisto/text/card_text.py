"""The text of each Super Fisto card, with its numbers taken from the data."""

from games.fisto import cards
from games.fisto.cards import Card
from games.text import listed
from games.translation import Translated, gettext_noop, ngettext
from games.translation import gettext as _

TYPE_NAMES = Translated(
    {
        "chibi": gettext_noop("Chibi"),
        "thrack": gettext_noop("Thrack"),
        "fisto": gettext_noop("Fisto"),
        "physics": gettext_noop("Physics"),
        "chi": gettext_noop("Chi"),
        "snoop": gettext_noop("Snoop"),
    }
)

_TEXTS = Translated(
    {
        cards.RAINBOW: gettext_noop("Every colour at once. Goes on any card, and any Chibi goes on it."),
        cards.WHITE: gettext_noop("Goes on any card. Draw %(penalty)s unless it is on a Rainbow Chibi."),
        cards.BLACK: gettext_noop(
            "Goes on any card. Draw %(penalty)s unless it is on %(run)s Chibis of one colour."
        ),
        cards.LANDO: gettext_noop("Play one more card with it, if you like: anything but a Thrack."),
        cards.CHI_POOL: gettext_noop("Play a Chibi with it, on top."),
        cards.THUMB_NA: gettext_noop(
            "Show a Chibi. Create a private Chi-Pile with it, or steal or destroy one."
        ),
        cards.SLIP_NA: gettext_noop(
            "Create a private Physics pile with a Physics card, or steal or destroy one."
        ),
        cards.HOOGEY_WA: gettext_noop("Trade hands with an opponent."),
        cards.PINCHY: gettext_noop("Take a card at random from an opponent."),
        cards.FOB_OFF: gettext_noop("Show another card, and give it to an opponent."),
        cards.KABLOOEY: gettext_noop(
            "Each opponent gets a card from the Factory. Cannot be countered or Burned."
        ),
        cards.DRAIN: gettext_noop("After your Thrack resolves, discard a card."),
        cards.CHARGE: gettext_noop("Draw a card for each card played on the main Chi-Pile."),
        cards.X_RAY: gettext_noop("Play with your hand face up."),
        cards.BLACKOUT: gettext_noop("Play with your hand face down, turning cards over blind."),
        cards.NIGHTMIRROR: gettext_noop("Every Physics card in this pile is active."),
        cards.MELLOW: gettext_noop("Your Chibis go on any card, and never make you draw."),
        cards.SPECTRAL: gettext_noop("Goes on a Chi-Pile. Whoever covers it takes it into their hand."),
        cards.STALKING: gettext_noop("Goes on the Factory. Whoever draws it cannot play it for a round."),
        cards.SHADOW: gettext_noop(
            "Goes on a Physics pile and switches it off. Whoever covers it draws %(penalty)s."
        ),
    }
)
_OUTCOMES = Translated(
    {"smash": gettext_noop("Smash"), "reverse": gettext_noop("Reverse"), "transfer": gettext_noop("Transfer")}
)


def type_line(card: Card) -> str:
    return _("Super Thrack") if card.super else TYPE_NAMES[card.type]


def card_text(card: Card) -> str:
    if card.type == "fisto":
        if card.level > 0:
            text = _("%(outcomes)s a Thrack. The loser draws %(count)d.")
        else:
            text = _("%(outcomes)s a Thrack. The loser discards %(count)d.")
        return text % {
            "outcomes": listed([_OUTCOMES[each] for each in card.outcomes], "or"),
            "count": abs(card.level),
        }
    if card.type == "chi":
        return ngettext(
            "Fuel a Thrack on any card, or detach %(count)d card from a pile to give away.",
            "Fuel a Thrack on any card, or detach up to %(count)d cards from a pile to give away.",
            card.level,
        ) % {"count": card.level}
    plain_chibi = _("Fuels a Thrack. Goes on any card but a Chibi of another colour.")
    return _TEXTS.get(card.id, plain_chibi) % {"penalty": card.penalty, "run": cards.BLACK_RUN}
