"""The random bot, which plays any legal cards. It reads only its prompt."""

from collections.abc import Sequence
from operator import itemgetter

from games.dice import Dice
from games.interface import Event, Json, Prompt

_is_playable = itemgetter("playable")


def random_bot(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
    choices = prompt.choices
    if prompt.kind == "corner":
        hand = choices["swap"].copy()
        dice.shuffle(hand)
        corners = [card for card in choices["corners"] if dice.below(2)]
        return {"corners": corners, "swap": hand[: dice.below(choices["most_swaps"] + 1)]}
    attack = dice.pick(list(filter(_is_playable, choices["attack"])))
    gas = choices["gas"] - attack["gas"]
    defence = dice.pick(
        [option for option in choices["defence"] if option["playable"] and option["gas"] <= gas]
    )
    gas -= defence["gas"]
    training = []
    for option in choices["training"]:
        if option["gas"] <= gas and dice.below(2):
            training.append(option["card"])
            gas -= option["gas"]
    return {
        "attack": attack["card"],
        "defence": defence["card"],
        "training": training,
        "discard": choices["banned"],
    }
