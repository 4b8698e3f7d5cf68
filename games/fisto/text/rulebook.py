"""The rules of Super Fisto in words. Every number in them is taken from the engine."""

from games.fisto.cards import BLACK, BLACK_RUN, SHADOW, WHITE, catalogue, deck_data
from games.fisto.engine.setup import SEATS
from games.rulebook import Topic

_CARDS = catalogue()

_SET_UP = [
    f"{SEATS[0]} to {SEATS[-1]} play. Empty your hand first to win. The others play on for the places, and "
    "the last one holding cards loses.",
    f"Deal {deck_data()['hand_size']} each. The rest lie face down as the Factory, with the Chi-Pile on one "
    "side and the Physics pile on the other. Discards go to the Dustbin for good.",
    "Whoever lost your last game today starts, or else the youngest. Play goes clockwise.",
]
_TURN = [
    "Make one play and draw one card, in either order or in the middle of a battle. The draw is optional, "
    "unless you make no play.",
    "While the Chi-Pile is empty, you must start it with a Chibi if you hold one, and nothing else may be "
    "played.",
    "The Factory never refills. If you must draw more than it holds, you are out, in the worst open place.",
    "You go out only if your hand is still empty once your play has fully resolved.",
]
_CHIBIS = [
    "A Chibi goes on a Chi-Pile, on anything except a Chibi of another colour. Rainbow is every colour.",
    f"White goes on anything, but costs {_CARDS[WHITE].penalty} cards unless it is on Rainbow.",
    f"Black goes on anything, but costs {_CARDS[BLACK].penalty} cards unless the top {BLACK_RUN} cards are "
    "Chibis of one colour.",
]
_THRACKS = [
    "A Thrack is a spell. Cast it on top of any Chibi, which fuels it.",
    "Name its target, and show any second card that goes with it, before anyone responds. If it needs a "
    "card that you lack, you cannot cast it.",
    "A Super Thrack cannot be countered or Burned.",
]
_FISTOES = [
    "Out of turn, a Fisto counters a Thrack on the main Chi-Pile, or a weaker Fisto.",
    "As your play, a Fisto attacks the top card of a Physics pile. An opponent may counter with a higher "
    "one. If the attack succeeds, both cards go to the Dustbin.",
    "Or simply play it on a Chi-Pile. While a Fisto is on top, a player may Burn a Thrack on it as their "
    "play: the Thrack does nothing, and cannot be countered.",
]
_BATTLES = [
    "The first opponent clockwise to counter is the challenger. You two take turns to play ever higher "
    "Fistoes, until one gives up. Nobody else may join in.",
    "If the challenger wins, their first Fisto says what they may do. Smash cancels the Thrack. Reverse "
    "casts it as their own, with their second card or yours. Transfer puts it in any player’s hand.",
    "The loser draws as many cards as the highest Fisto’s level. Losing to a Mini Fisto, discard one.",
    "Fistoes stay on the Chi-Pile after a battle over a Thrack, and are discarded after one over Physics.",
]
_PHYSICS = [
    "The top Physics card changes the rules for everyone. Destroy it, and the one beneath returns.",
    "Under Blackout, shuffle your hand face down and turn over one card, or a second to go with it. Make "
    "the play if it is legal. If not, take them back, draw if you have not, and end your turn.",
    "Under N1GHTM3RR0R, the Physics in its pile act from the oldest to the newest. Where two Physics "
    "disagree, the later one prevails.",
]
_CHI = [
    "A Chi fuels one Thrack on top of any card.",
    "Or, as your play, it detaches cards from the top of the Factory, a main pile or a pile of your own. "
    "Share them among any players. This cannot be countered.",
    "Either way, the Chi goes to the Dustbin.",
]
_SNOOP = [
    "Spectral goes on a Chi-Pile. Whoever covers it takes it into their hand.",
    "Stalking goes on the Factory. Whoever draws it cannot play it until their next turn has ended.",
    f"Shadow goes on a Physics pile and switches it off. Covering it costs {_CARDS[SHADOW].penalty} cards.",
    "Any Snoop played on another destroys both. Play all three together, and you win at once.",
]
_PRIVATE = [
    "Thumb-Na and Slip-Na create, steal or destroy them. Each player may own one of each kind, and an "
    "emptied pile still exists.",
    "Only you may play on your Chi-Pile, and Thracks cast there cannot be countered. If it is empty, or "
    "stolen empty, it must be started with a Chibi.",
    "Your Physics pile affects only you, but anyone may play on it or attack it.",
]
_ORDER = [
    "A play resolves in five steps: the Fisto battle, the Thrack, the loser’s draw, the main Physics pile, "
    "and then private Physics piles.",
    "Drain and Charge act only if they were active when the play began, and still are.",
]

TOPICS = [
    Topic("set-up", "The aim and the deal", _SET_UP),
    Topic("turn", "Your turn", _TURN),
    Topic("chibis", "Chibis", _CHIBIS),
    Topic("thracks", "Thracks", _THRACKS),
    Topic("fistoes", "Fistoes", _FISTOES),
    Topic("battles", "Fisto battles", _BATTLES),
    Topic("physics", "Physics", _PHYSICS),
    Topic("chi", "Chi", _CHI),
    Topic("snoop", "Snoop", _SNOOP),
    Topic("private", "Private piles", _PRIVATE),
    Topic("order", "Order of operations", _ORDER),
]
CREDIT = (
    "This is an unofficial implementation of Super Fisto, not endorsed by its makers. "
    "The deck list, the pictures, some cards, and which Fistoes may Reverse or Transfer are our own."
)
