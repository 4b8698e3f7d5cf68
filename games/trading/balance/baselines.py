"""Bots that skip some of the thinking, against which `balance` measures what that thinking is worth."""

from collections.abc import Sequence

from games.dice import Dice
from games.interface import Event, Json, Prompt
from games.trading.bots.expert import expert


def by_default(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
    """Send the prompt's default, every time."""
    return prompt.default


def by_habit(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
    """Send the default with every free Training card and the widest free guard, every time."""
    if prompt.kind == "corner":
        return prompt.default
    free = [option for option in prompt.choices["defence"] if option["playable"] and not option["gas"]]
    widest = max(free, key=lambda option: (len(option["covers"]), option["guard"]))
    training = [option["card"] for option in prompt.choices["training"] if not option["gas"]]
    return {**prompt.default, "defence": widest["card"], "training": training}


def uses_whole_corner(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
    """Play as the expert, but use every Corner card at every break."""
    action = expert(view, prompt, events, dice)
    return {**action, "corners": prompt.choices["corners"]} if prompt.kind == "corner" else action


def never_uses_corner(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
    """Play as the expert, but use a Corner card only to keep the doctor away."""
    action = expert(view, prompt, events, dice)
    return {**action, "corners": prompt.default["corners"]} if prompt.kind == "corner" else action
