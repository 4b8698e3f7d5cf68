"""The random bot, which plays any legal cards. It reads only its prompt."""

from collections.abc import Sequence

from games.dice import Dice
from games.interface import Event, Json, Prompt


def random_bot(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
    choices = prompt.choices
    if prompt.kind == "corner":
        hand = choices["swap"].copy()
        dice.shuffle(hand)
        corners = [card for card in choices["corners"] if dice.below(2)]
        return {"corners": corners, "swap": hand[: dice.below(choices["most_swaps"] + 1)]}
    # For lists this short, a loop is quicker than a comprehension on Python 3.11.
    attacks, defences = [], []
    for option in choices["attack"]:
        if option["playable"]:
            attacks.append(option)
    attack = dice.pick(attacks)
    gas = choices["gas"] - attack["gas"]
    for option in choices["defence"]:
        if option["playable"] and option["gas"] <= gas:
            defences.append(option)
    defence = dice.pick(defences)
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
