"""The rules of Fight Card! in words. Every number in them is taken from the engine."""

from games.fightcard.cards import ATTACK_DAMAGE
from games.fightcard.engine.scoring import HAND_SIZE, SLOTS
from games.fightcard.engine.setup import LONG_HEALTH, QUICK_HEALTH, TURN_LIMIT
from games.rulebook import Topic
from games.translation import gettext as _
from games.translation import gettext_noop

CREDIT = gettext_noop("This Fight Card! is unofficial. Its decks, combos and pictures are Ringside's own.")


def rulebook() -> list[Topic]:
    set_up = [
        _("Two play. Each takes the deck of one martial art, and lays its combo card face up."),
        _(
            "Agree on %(long_health)s health, or %(quick_health)s for a quick game. Put the cover on your "
            "health card, and slide it off a point at a time as you are hit."
        )
        % {"long_health": LONG_HEALTH, "quick_health": QUICK_HEALTH},
        _("Shuffle, draw %(hand_size)s cards, and say something to worry your opponent.")
        % {"hand_size": HAND_SIZE},
    ]
    turn = [
        _(
            "Lay exactly %(slots)s cards face down, in order. The rows mirror each other, so that your "
            "first card faces their first."
        )
        % {"slots": SLOTS},
        _("When both rows are down, turn over the first pair of cards, then the second, then the third."),
        _(
            "Work out what each row deals. Then take it off both health cards a slot at a time, from the "
            "first. A combo's bonus lands with its last card."
        ),
        _(
            "Discard your row, keep the other %(kept)s cards and draw back up to %(hand_size)s. When your "
            "deck runs out, shuffle the discards."
        )
        % {"kept": HAND_SIZE - SLOTS, "hand_size": HAND_SIZE},
    ]
    attacks = [
        _("An attack is high or low, and deals %(attack_damage)s unless the card opposite stops it.")
        % {"attack_damage": ATTACK_DAMAGE},
        _("A block stops an attack of its own level. A dodge avoids either level."),
        _("A block or dodge guards only its own slot. When attack meets attack, both land."),
    ]
    stacks = [
        _("A stackable adds its bonus to the attack straight after it. Two in a row both count."),
        _(
            "Only the card opposite the attack can stop a stack. If it does, you deal nothing at all that "
            "turn."
        ),
        _("A stackable guards nothing, and is wasted unless an attack follows it."),
    ]
    combos = [
        _("Many attacks have a number on the right. A star counts as any number."),
        _(
            "Play the numbers of a line on your combo card, side by side and in order. If every one of "
            "those attacks lands, add the line's bonus."
        ),
        _("Only your best combo counts each turn."),
    ]
    winning = [
        _(
            "Be the first to bring your opponent's health to zero, and you win. Cards in later slots come "
            "too late."
        ),
        _("If one slot takes you both below zero, it is a double knockout and a draw. Fight again!"),
        _(
            "If you go down together and only you are on exactly zero, you are still standing, and you win. "
            "If you both are, the next blow decides."
        ),
        _("After %(turn_limit)s turns the player with more health wins, and equal health is a draw.")
        % {"turn_limit": TURN_LIMIT},
    ]

    return [
        Topic("set-up", _("Set up"), set_up),
        Topic("turn", _("A turn"), turn),
        Topic("attacks", _("Attack, block, dodge"), attacks),
        Topic("stacks", _("Stackables"), stacks),
        Topic("combos", _("Combos"), combos),
        Topic("winning", _("Winning"), winning),
    ]
