"""The random bot, which makes any legal move, usually a play. It reads only its prompt."""

from collections.abc import Sequence

from games.dice import Dice
from games.fisto.engine.actions import ACTION_FIELDS
from games.interface import Event, Json, Prompt

# If it drew as often as it played, it would never go out, and beating it would prove nothing.
_IDLES_ONE_TURN_IN = 8


def random_bot(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
    options = prompt.choices["options"]
    if prompt.kind == "turn" and dice.below(_IDLES_ONE_TURN_IN):
        options = [option for option in options if option["do"] not in ("draw", "end")] or options
    option = dice.pick(options)
    action = {"do": option["do"]}
    if len(option) == 1:
        return action
    if dice.below(_IDLES_ONE_TURN_IN):
        action["end"] = True
    for name in ACTION_FIELDS:
        if name in option:
            action[name] = dice.pick(option[name])
    if "to" in option:
        action["to"] = [dice.pick(option["to"]) for _ in range(dice.roll(option["most"]))]
    return action
