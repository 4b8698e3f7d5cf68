"""The text of each Super Fisto card, with its numbers taken from the data."""

from games.fisto import cards
from games.fisto.cards import Card
from games.text import listed

TYPE_NAMES = {
    "chibi": "Chibi",
    "thrack": "Thrack",
    "fisto": "Fisto",
    "physics": "Physics",
    "chi": "Chi",
    "snoop": "Snoop",
}

_TEXTS = {
    cards.RAINBOW: "Every colour at once. Goes on any card, and any Chibi goes on it.",
    cards.WHITE: "Goes on any card. Draw {penalty} unless it is on a Rainbow Chibi.",
    cards.BLACK: "Goes on any card. Draw {penalty} unless it is on {run} Chibis of one colour.",
    cards.LANDO: "Play one more card with it, if you like: anything but a Thrack.",
    cards.CHI_POOL: "Play a Chibi with it, on top.",
    cards.THUMB_NA: "Show a Chibi. Create a private Chi-Pile with it, or steal or destroy one.",
    cards.SLIP_NA: "Create a private Physics pile with a Physics card, or steal or destroy one.",
    cards.HOOGEY_WA: "Trade hands with an opponent.",
    cards.PINCHY: "Take a card at random from an opponent.",
    cards.FOB_OFF: "Show another card, and give it to an opponent.",
    cards.KABLOOEY: "Each opponent gets a card from the Factory. Cannot be countered or Burned.",
    cards.DRAIN: "After your Thrack resolves, discard a card.",
    cards.CHARGE: "Draw a card for each card played on the main Chi-Pile.",
    cards.X_RAY: "Play with your hand face up.",
    cards.BLACKOUT: "Play with your hand face down, turning cards over blind.",
    cards.NIGHTMIRROR: "Every Physics card in this pile is active.",
    cards.MELLOW: "Your Chibis go on any card, and never make you draw.",
    cards.SPECTRAL: "Goes on a Chi-Pile. Whoever covers it takes it into their hand.",
    cards.STALKING: "Goes on the Factory. Whoever draws it cannot play it for a round.",
    cards.SHADOW: "Goes on a Physics pile and switches it off. Whoever covers it draws {penalty}.",
}


def type_line(card: Card) -> str:
    return "Super Thrack" if card.super else TYPE_NAMES[card.type]


def card_text(card: Card) -> str:
    if card.type == "fisto":
        stake = f"draws {card.level}" if card.level > 0 else f"discards {-card.level}"
        return f"{listed([each.capitalize() for each in card.outcomes], 'or')} a Thrack. The loser {stake}."
    if card.type == "chi":
        amount = "1 card" if card.level == 1 else f"up to {card.level} cards"
        return f"Fuel a Thrack on any card, or detach {amount} from a pile to give away."
    plain_chibi = "Fuels a Thrack. Goes on any card but a Chibi of another colour."
    return _TEXTS.get(card.id, plain_chibi).format(penalty=card.penalty, run=cards.BLACK_RUN)
