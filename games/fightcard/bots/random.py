"""The random bot, which plays any three cards in any order. It reads only its prompt."""

from collections.abc import Sequence

from games.dice import Dice
from games.fightcard.engine.scoring import SLOTS
from games.interface import Event, Json, Prompt


def random_bot(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
    hand = list(prompt.choices["cards"])
    dice.shuffle(hand)
    return {"cards": hand[:SLOTS]}
