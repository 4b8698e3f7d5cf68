"""The novice bot, which sheds as many cards as it can now, and ignores later turns and others' hands."""

from collections.abc import Sequence

from games.dice import Dice
from games.fisto.bots.position import Action, BotPosition
from games.interface import Event, Json, Prompt


def novice(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
    position = BotPosition(view, prompt, events)

    def appeal(action: Action) -> float:
        jitter = dice.below(100) / 1000
        if action["do"] == "counter":
            # The weakest Fisto that will do, but never a Mini, which rewards its victim.
            level = position.cards[action["card"]].level
            return 1 / level if _wants_to_fight(position) else -1
        if action["do"] == "flip" and prompt.hurried:
            return -1
        return position.worth(action) + jitter

    return max(position.actions(), key=appeal)


def _wants_to_fight(position: BotPosition) -> bool:
    """Return whether to counter: always in a battle, and otherwise if the player leads or aims at the bot."""
    play = position.view["play"]
    return bool(play["counters"]) or play["seat"] == position.leader or play["target"] == position.seat
