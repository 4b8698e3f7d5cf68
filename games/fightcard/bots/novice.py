"""The novice bot, which plays its hardest combo or stack and ignores the other side's cards."""

from collections.abc import Sequence

from games.dice import Dice
from games.fightcard.bots.playbook import as_action, playbook
from games.interface import Event, Json, Prompt


def novice(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
    book = playbook(view["sides"][view["seat"]]["art"])
    return as_action(dice.pick(book.hardest(prompt.choices["cards"])), view, prompt, dice)
