"""The rules of Fight Card! in words. Every number in them is taken from the engine."""

from games.fightcard.cards import ATTACK_DAMAGE
from games.fightcard.engine.scoring import HAND_SIZE, SLOTS
from games.fightcard.engine.setup import LONG_HEALTH, QUICK_HEALTH, TURN_LIMIT
from games.rulebook import Topic

_SET_UP = [
    "Two play. Each takes the deck of one martial art, and lays its combo card face up.",
    f"Agree on {LONG_HEALTH} health, or {QUICK_HEALTH} for a quick game. Put the cover on your health card, "
    "and slide it off a point at a time as you are hit.",
    f"Shuffle, draw {HAND_SIZE} cards, and say something to worry your opponent.",
]
_TURN = [
    f"Lay exactly {SLOTS} cards face down, in order. The rows mirror each other, so that your first card "
    "faces their first.",
    "When both rows are down, turn over the first pair of cards, then the second, then the third.",
    "Work out what each row deals. Then take it off both health cards a slot at a time, from the first. A "
    "combo's bonus lands with its last card.",
    f"Discard your row, keep the other {HAND_SIZE - SLOTS} cards and draw back up to {HAND_SIZE}. When "
    "your deck runs out, shuffle the discards.",
]
_ATTACKS = [
    f"An attack is high or low, and deals {ATTACK_DAMAGE} unless the card opposite stops it.",
    "A block stops an attack of its own level. A dodge avoids either level.",
    "A block or dodge guards only its own slot. When attack meets attack, both land.",
]
_STACKS = [
    "A stackable adds its bonus to the attack straight after it. Two in a row both count.",
    "Only the card opposite the attack can stop a stack. If it does, you deal nothing at all that turn.",
    "A stackable guards nothing, and is wasted unless an attack follows it.",
]
_COMBOS = [
    "Many attacks have a number on the right. A star counts as any number.",
    "Play the numbers of a line on your combo card, side by side and in order. If every one of those "
    "attacks lands, add the line's bonus.",
    "Only your best combo counts each turn.",
]
_WINNING = [
    "Be the first to bring your opponent's health to zero, and you win. Cards in later slots come too late.",
    "If one slot takes you both below zero, it is a double knockout and a draw. Fight again!",
    "If you go down together and only you are on exactly zero, you are still standing, and you win. If you "
    "both are, the next blow decides.",
    f"After {TURN_LIMIT} turns the player with more health wins, and equal health is a draw.",
]

TOPICS = [
    Topic("set-up", "Set up", _SET_UP),
    Topic("turn", "A turn", _TURN),
    Topic("attacks", "Attack, block, dodge", _ATTACKS),
    Topic("stacks", "Stackables", _STACKS),
    Topic("combos", "Combos", _COMBOS),
    Topic("winning", "Winning", _WINNING),
]
CREDIT = "This Fight Card! is unofficial. Its decks, combos and pictures are Ringside's own."
