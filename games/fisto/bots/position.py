"""Works out from a bot's view which actions it has, and what each is worth at first sight."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any

from games.fisto import cards
from games.fisto.cards import active_physics, penalty, read_cards
from games.fisto.engine.actions import ACTION_FIELDS
from games.fisto.engine.piles import CHI, PHYSICS, owner_of, physics_affecting, private_key
from games.fisto.engine.thrack_aims import SHOWN
from games.interface import Event, Json, Prompt

Action = dict[str, Any]

LOSES = -100.0
_PHYSICS_WORTH = {cards.CHARGE: -3.0, cards.BLACKOUT: -1.0, cards.DRAIN: 0.3}


class BotPosition:
    """A bot's view of the table, with the worth of each thing that it could do.

    Worth is counted in cards: +1 is one fewer in the bot's hand, or one more in its nearest rival's.
    """

    def __init__(self, view: Json, prompt: Prompt, events: Sequence[Event]) -> None:
        self.view, self.prompt = view, prompt
        self.cards = read_cards(events[0].data["deck"])
        self.seat: int = view["seat"]
        self.sizes: list[int] = view["sizes"]
        self.piles: dict[str, list[str]] = view["piles"]
        self.hand: list[str] = view["hands"][self.seat] or []
        self.rivals = [seat for seat, place in enumerate(view["places"]) if not place and seat != self.seat]
        self.leader = min(self.rivals, key=self.sizes.__getitem__)

    def actions(self) -> Iterator[Action]:
        """Yield the actions worth comparing, out of those that the prompt allows."""
        for option in self.prompt.choices["options"]:
            names = [name for name in ACTION_FIELDS if name in option]
            base = {"do": option["do"]}
            if "to" in option:
                base["to"] = [self.leader] * option["most"]
            if self.prompt.kind in ("turn", "flipped") and option["do"] not in ("draw", "end"):
                base["end"] = True
            # One face-down card is as good as another.
            for values in product(
                *(option[name][:1] if name == "position" else option[name] for name in names)
            ):
                yield base | dict(zip(names, values, strict=True))

    @cached_property
    def physics(self) -> list[str]:
        return physics_affecting(self.seat, self.piles)

    def worth(self, action: Action) -> float:
        verb = action["do"]
        if verb in ("play", "burn"):
            return self.worth_of_laying(action["card"], action["pile"], self.piles[action["pile"]])
        if verb == "cast":
            laid = self.worth_of_laying(action["card"], action["pile"], self.piles[action["pile"]])
            return laid + bool(action["chi"]) + self.worth_of_thrack(action["card"], action)
        if verb == "attack":
            pile = self.piles[action["pile"]]
            return 1 + self._changing_physics(action["pile"], pile, pile[:-1])
        if verb == "detach":
            return 1 + sum(map(self.worth_of_giving, action["to"]))
        if verb == "reverse":
            return self.worth_of_thrack(self.view["play"]["card"], action)
        if verb == "transfer":
            return self.worth_of_giving(action["target"])
        if verb == "end" and not (self.view["played"] or self.view["drawn"]):
            return self.worth_of_drawing(1) - 0.1
        return {"three_snoop": -LOSES, "draw": -0.9, "flip": 0.5, "discard": 1}.get(verb, 0)

    def worth_of_drawing(self, count: int) -> float:
        """Return the worth of having to draw this many cards, which loses if the Factory has too few."""
        return LOSES if count > self.view["factory"] else -count

    def worth_of_giving(self, seat: int) -> float:
        """Return the worth of one more card in this seat's hand."""
        return -1 if seat == self.seat else 0.8 if seat == self.leader else 0.4

    def worth_of_laying(self, card: str, key: str, pile: Sequence[str]) -> float:
        """Return the worth of putting a card on a pile, after any penalty."""
        played, top = self.cards[card], pile[-1] if pile else None
        draws = int(key == CHI and cards.CHARGE in self.physics)
        draws += penalty(played, pile, self.cards, mellow=cards.MELLOW in self.physics)
        worth = 1 + self.worth_of_drawing(draws) - (top == cards.SPECTRAL and played.type != "snoop")
        if key.startswith(PHYSICS):
            cancels = top == cards.SHADOW and played.type == "snoop"
            worth += self._changing_physics(key, pile, pile[:-1] if cancels else [*pile, card])
        return worth

    def worth_of_thrack(self, thrack: str, action: Action) -> float:
        """Return the worth of a Thrack resolving for the bot, besides the cards spent to cast it."""
        target: int | None = action.get("target")
        second = action.get("second")
        borrowed: bool = second == SHOWN
        worth = float(cards.DRAIN in self.physics)
        if thrack == cards.KABLOOEY:
            return worth + 1
        if target is not None and thrack == cards.HOOGEY_WA:
            spent: int = (action["do"] == "cast") + bool(action.get("chi"))
            return worth + (self.sizes[self.seat] - spent - self.sizes[target]) * (
                1 + self.worth_of_giving(target)
            )
        if target is not None and thrack == cards.PINCHY:
            return worth - 1 - self.worth_of_giving(target) * (5 if self.sizes[target] == 1 else 1)
        if second is None or action.get("mode") in ("steal", "destroy"):
            return worth
        card = self.view["play"]["second"] if borrowed else second
        return worth + self._second_card(thrack, card, target) - 2 * borrowed

    def _second_card(self, thrack: str, card: str, target: int | None) -> float:
        if target is None:
            if self.cards[card].type == "physics":
                return self.worth_of_laying(card, PHYSICS, self.piles[PHYSICS])
            return self.worth_of_laying(card, CHI, [thrack])
        if thrack == cards.FOB_OFF:
            return 1 + self.worth_of_giving(target)
        if thrack == cards.SLIP_NA:
            return self.worth_of_laying(card, private_key(PHYSICS, target), [])
        return self.worth_of_laying(card, private_key(CHI, target), []) + (
            0.5 if target == self.seat else -0.5
        )

    def _changing_physics(self, key: str, before: Sequence[str], after: Sequence[str]) -> float:
        was, will_be = (
            sum(_PHYSICS_WORTH.get(card, 0) for card in active_physics(pile)) for pile in (before, after)
        )
        owner = owner_of(key)
        return (will_be - was) * (0.5 if owner is None else 1 if owner == self.seat else -0.5)
