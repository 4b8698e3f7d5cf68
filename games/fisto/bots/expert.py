"""The expert bot, which counts unseen Fistoes, weighs each battle, and sheds its awkward cards first."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import comb

from games.dice import Dice
from games.fisto import cards
from games.fisto.bots.position import Action, BotPosition
from games.fisto.engine.piles import CHI
from games.fisto.engine.thrack_aims import SHOWN
from games.interface import Event, Json, Prompt

# How much worse a card is to be left with than one that can always be played.
_AWKWARD_TYPES = {"chibi": 0.25, "thrack": 0.35, "chi": -0.9}
_AWKWARD_CARDS = {
    cards.WHITE: 1.2,
    cards.BLACK: 1.5,
    cards.RAINBOW: 0.05,
    cards.PINCHY: 0.9,
    cards.HOOGEY_WA: 0.3,
    cards.FOB_OFF: -0.2,
    cards.KABLOOEY: 0.1,
}
_WORTH_OF_A_LEVEL = 0.25
_GOING_OUT = 20


def expert(view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
    position = _ExpertPosition(view, prompt, events)
    return max(position.actions(), key=lambda action: position.appeal(action) + dice.below(100) / 10_000)


class _ExpertPosition(BotPosition):
    """A position in which the risk of a battle, and the cards that would be left, count too."""

    def appeal(self, action: Action) -> float:
        """Return how good an action is, in cards."""
        verb = action["do"]
        if self.prompt.hurried:
            return self._in_battle(action)
        spent = self._spent(action)
        worth = self.worth(action)
        if len(spent) == self.sizes[self.seat] and worth >= len(spent):
            worth += _GOING_OUT
        if verb == "cast" and action["pile"] == CHI and not self.cards[action["card"]].super:
            worth = self._at_risk(worth, spent, floor=0)
        elif verb == "attack":
            worth = self._at_risk(worth, spent, floor=self.cards[action["card"]].level)
        return worth + sum(map(self._awkwardness, spent))

    def _spent(self, action: Action) -> list[str]:
        second = None if action.get("mode") in ("steal", "destroy") else action.get("second")
        return [card for card in (action.get("card"), action.get("chi"), second) if card and card != SHOWN]

    def _awkwardness(self, id: str) -> float:
        card = self.cards[id]
        if card.type == "fisto":
            return -_WORTH_OF_A_LEVEL * max(card.level, 0)
        return _AWKWARD_CARDS.get(id, _AWKWARD_TYPES.get(card.type, 0))

    def _at_risk(self, worth: float, spent: list[str], floor: int) -> float:
        """Return a play's worth, allowing for a counter by a Fisto that the bot cannot beat."""
        kept = Counter(self.hand) - Counter(spent)
        best = max([floor, *(self.cards[card].level for card in kept if self.cards[card].type == "fisto")])
        danger = max(self._chance_of_beating(rival, best) for rival in self.rivals)
        return (1 - danger) * worth + danger * (self.worth_of_drawing(best + 2) + 0.5)

    def _in_battle(self, action: Action) -> float:
        play = self.view["play"]
        last = play["counters"][-1] if play["counters"] else None
        rival = last["seat"] if last else play["seat"]
        stake = self.cards[last["card"]].level if last else 0
        if action["do"] != "counter":
            return self.worth_of_drawing(stake) - (0 if action["do"] == "pass" else 1)
        level = self.cards[action["card"]].level
        best = max(self.cards[card].level for card in self.prompt.choices["options"][1]["card"])
        danger = self._chance_of_beating(rival, best)
        about_to_go_out = self.sizes[rival] <= bool(play["second"])
        win: float = (
            1 + (level + 1) * self.worth_of_giving(rival) + _GOING_OUT * (about_to_go_out and level > 0)
        )
        win += _GOING_OUT * (self.sizes[self.seat] == 1)
        return (
            (1 - danger) * win + danger * self.worth_of_drawing(best + 1) + self._awkwardness(action["card"])
        )

    def _chance_of_beating(self, rival: int, level: int) -> float:
        """Return the chance that this rival holds a Fisto above the level."""
        if rival in self.view["blind"]:
            return 0
        if (hand := self.view["hands"][rival]) is not None:
            return any(self._outranks(card, level) for card in hand)
        total = self._unseen.total()
        harmless = total - sum(count for card, count in self._unseen.items() if self._outranks(card, level))
        return 1 - comb(harmless, self.sizes[rival]) / comb(total, self.sizes[rival])

    def _outranks(self, card: str, level: int) -> bool:
        return self.cards[card].type == "fisto" and self.cards[card].level > level

    @cached_property
    def _unseen(self) -> Counter[str]:
        seen = Counter(card for group in (*self.piles.values(), *self.view["hands"]) for card in group or ())
        return Counter({card.id: card.count for card in self.cards.values()}) - seen
