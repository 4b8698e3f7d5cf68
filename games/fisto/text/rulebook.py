"""The rules of Super Fisto in words. Every number in them is taken from the engine."""

from games.fisto.cards import BLACK, BLACK_RUN, SHADOW, WHITE, catalogue, deck_data
from games.fisto.engine.setup import SEATS
from games.rulebook import Topic
from games.translation import gettext as _
from games.translation import gettext_noop

_CARDS = catalogue()

CREDIT = gettext_noop(
    "This is an unofficial implementation of Super Fisto, not endorsed by its makers. The deck list, "
    "the pictures, some cards, and which Fistoes may Reverse or Transfer are our own."
)


def rulebook() -> list[Topic]:
    set_up = [
        _(
            "%(fewest)s to %(most)s play. Empty your hand first to win. The others play on for the places, "
            "and the last one holding cards loses."
        )
        % {"fewest": SEATS[0], "most": SEATS[-1]},
        _(
            "Deal %(hand_size)s each. The rest lie face down as the Factory, with the Chi-Pile on one side "
            "and the Physics pile on the other. Discards go to the Dustbin for good."
        )
        % {"hand_size": deck_data()["hand_size"]},
        _("Whoever lost your last game today starts, or else the youngest. Play goes clockwise."),
    ]
    turn = [
        _(
            "Make one play and draw one card, in either order or in the middle of a battle. The draw is "
            "optional, unless you make no play."
        ),
        _(
            "While the Chi-Pile is empty, you must start it with a Chibi if you hold one, and nothing else "
            "may be played."
        ),
        _(
            "The Factory never refills. If you must draw more than it holds, you are out, in the worst open "
            "place."
        ),
        _("You go out only if your hand is still empty once your play has fully resolved."),
    ]
    chibis = [
        _(
            "A Chibi goes on a Chi-Pile, on anything except a Chibi of another colour. Rainbow is every "
            "colour."
        ),
        _("White goes on anything, but costs %(penalty)s cards unless it is on Rainbow.")
        % {"penalty": _CARDS[WHITE].penalty},
        _(
            "Black goes on anything, but costs %(penalty)s cards unless the top %(black_run)s cards are "
            "Chibis of one colour."
        )
        % {"penalty": _CARDS[BLACK].penalty, "black_run": BLACK_RUN},
    ]
    thracks = [
        _("A Thrack is a spell. Cast it on top of any Chibi, which fuels it."),
        _(
            "Name its target, and show any second card that goes with it, before anyone responds. If it "
            "needs a card that you lack, you cannot cast it."
        ),
        _("A Super Thrack cannot be countered or Burned."),
    ]
    fistoes = [
        _("Out of turn, a Fisto counters a Thrack on the main Chi-Pile, or a weaker Fisto."),
        _(
            "As your play, a Fisto attacks the top card of a Physics pile. An opponent may counter with a "
            "higher one. If the attack succeeds, both cards go to the Dustbin."
        ),
        _(
            "Or simply play it on a Chi-Pile. While a Fisto is on top, a player may Burn a Thrack on it as "
            "their play: the Thrack does nothing, and cannot be countered."
        ),
    ]
    battles = [
        _(
            "The first opponent clockwise to counter is the challenger. You two take turns to play ever "
            "higher Fistoes, until one gives up. Nobody else may join in."
        ),
        _(
            "If the challenger wins, their first Fisto says what they may do. Smash cancels the Thrack. "
            "Reverse casts it as their own, with their second card or yours. Transfer puts it in any "
            "player’s hand."
        ),
        _("The loser draws as many cards as the highest Fisto’s level. Losing to a Mini Fisto, discard one."),
        _(
            "Fistoes stay on the Chi-Pile after a battle over a Thrack, and are discarded after one over "
            "Physics."
        ),
    ]
    physics = [
        _("The top Physics card changes the rules for everyone. Destroy it, and the one beneath returns."),
        _(
            "Under Blackout, shuffle your hand face down and turn over one card, or a second to go with it. "
            "Make the play if it is legal. If not, take them back, draw if you have not, and end your "
            "turn."
        ),
        _(
            "Under N1GHTM3RR0R, the Physics in its pile act from the oldest to the newest. Where two "
            "Physics disagree, the later one prevails."
        ),
    ]
    chi = [
        _("A Chi fuels one Thrack on top of any card."),
        _(
            "Or, as your play, it detaches cards from the top of the Factory, a main pile or a pile of your "
            "own. Share them among any players. This cannot be countered."
        ),
        _("Either way, the Chi goes to the Dustbin."),
    ]
    snoop = [
        _("Spectral goes on a Chi-Pile. Whoever covers it takes it into their hand."),
        _("Stalking goes on the Factory. Whoever draws it cannot play it until their next turn has ended."),
        _("Shadow goes on a Physics pile and switches it off. Covering it costs %(penalty)s cards.")
        % {"penalty": _CARDS[SHADOW].penalty},
        _("Any Snoop played on another destroys both. Play all three together, and you win at once."),
    ]
    private = [
        _(
            "Thumb-Na and Slip-Na create, steal or destroy them. Each player may own one of each kind, and "
            "an emptied pile still exists."
        ),
        _(
            "Only you may play on your Chi-Pile, and Thracks cast there cannot be countered. If it is "
            "empty, or stolen empty, it must be started with a Chibi."
        ),
        _("Your Physics pile affects only you, but anyone may play on it or attack it."),
    ]
    order = [
        _(
            "A play resolves in five steps: the Fisto battle, the Thrack, the loser’s draw, the main "
            "Physics pile, and then private Physics piles."
        ),
        _("Drain and Charge act only if they were active when the play began, and still are."),
    ]

    return [
        Topic("set-up", _("The aim and the deal"), set_up),
        Topic("turn", _("Your turn"), turn),
        Topic("chibis", _("Chibis"), chibis),
        Topic("thracks", _("Thracks"), thracks),
        Topic("fistoes", _("Fistoes"), fistoes),
        Topic("battles", _("Fisto battles"), battles),
        Topic("physics", _("Physics"), physics),
        Topic("chi", _("Chi"), chi),
        Topic("snoop", _("Snoop"), snoop),
        Topic("private", _("Private piles"), private),
        Topic("order", _("Order of operations"), order),
    ]
