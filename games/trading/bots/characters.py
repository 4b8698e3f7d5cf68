"""Opponents with a habit that a player can learn to read. In all else each plays as another bot does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from games.dice import Dice
from games.interface import Bot, Event, Json, Prompt
from games.trading.bots.expert import expert
from games.trading.bots.master import master
from games.trading.bots.novice import novice
from games.trading.bots.random import random_bot
from games.translation import gettext_noop

Habit = Callable[[Json, Sequence[Event], Sequence[Json]], Sequence[Json]]
"""A habit: from a view, the events and the playable options of one slot, those that the bot would pick."""

_LADDER = ("legs", "body", "head")


def _any(view: Json, events: Sequence[Event], options: Sequence[Json]) -> Sequence[Json]:
    return options


@dataclass(frozen=True, slots=True)
class Character:
    """A bot that keeps to its habits whenever its hand and Gas allow."""

    about: str
    attacks: Habit = _any
    defends: Habit = _any
    otherwise: Bot = novice
    """The bot that chooses among whatever the habits leave open."""

    def __call__(self, view: Json, prompt: Prompt, events: Sequence[Event], dice: Dice) -> Json:
        if prompt.kind == "exchange":
            attacks = [option for option in prompt.choices["attack"] if option["playable"]]
            attacks = list(self.attacks(view, events, attacks)) or attacks
            gas = prompt.choices["gas"] - min(option["gas"] for option in attacks)
            defences = [o for o in prompt.choices["defence"] if o["playable"] and o["gas"] <= gas]
            defences = list(self.defends(view, events, defences)) or defences
            prompt = replace(prompt, choices={**prompt.choices, "attack": attacks, "defence": defences})
        return self.otherwise(view, prompt, events, dice)


def _aimed(zone: Callable[[Json, Sequence[Event]], str | None]) -> Habit:
    """Return the habit of attacking a zone, or of guarding it."""

    def habit(view: Json, events: Sequence[Event], options: Sequence[Json]) -> Sequence[Json]:
        wanted = zone(view, events)
        if wanted is None:
            return options
        return [option for option in options if wanted in (option.get("covers") or [option["zone"]])]

    return habit


def _hardest(view: Json, events: Sequence[Event], options: Sequence[Json]) -> Sequence[Json]:
    return [max(options, key=lambda option: option["damage"])]


def _light(view: Json, events: Sequence[Event], options: Sequence[Json]) -> Sequence[Json]:
    return [option for option in options if option["gas"] <= 1]


def _only_into_openings(view: Json, events: Sequence[Event], options: Sequence[Json]) -> Sequence[Json]:
    if view["exchange"] == view["exchanges"]:
        return options
    punishing = [option for option in options if option["into_opening"] and not option["basic"]]
    return punishing or [option for option in options if not option["opens"]]


def _counters(view: Json, events: Sequence[Event], options: Sequence[Json]) -> Sequence[Json]:
    return [option for option in options if option["damage"]]


def _last_target(seat: int, events: Sequence[Event]) -> str | None:
    reveals = (event.data for event in reversed(events) if event.kind == "reveal")
    attacks = (reveal["choices"][seat]["attack"] for reveal in reveals)
    return next((attack["zone"] for attack in attacks if attack), None)


def _their_last_target(view: Json, events: Sequence[Event]) -> str | None:
    return _last_target(1 - view["seat"], events)


def _own_last_target(view: Json, events: Sequence[Event]) -> str | None:
    return _last_target(view["seat"], events)


def _somewhere_new(view: Json, events: Sequence[Event], options: Sequence[Json]) -> Sequence[Json]:
    last = _own_last_target(view, events)
    return [option for option in options if option["zone"] != last]


def _basic(habit: Habit) -> Habit:
    """Return a habit that is kept to with the basic moves alone."""
    return lambda view, events, options: habit(view, events, [each for each in options if each["basic"]])


def _body_first(view: Json, events: Sequence[Event]) -> str | None:
    return "body" if view["exchange"] == 1 else None


def _body_then_head(view: Json, events: Sequence[Event]) -> str | None:
    return {1: "body", 0: "head"}.get(view["exchanges"] - view["exchange"])


def _rung(view: Json, events: Sequence[Event]) -> str:
    return _LADDER[(view["exchange"] - 1) % len(_LADDER)]


_HIGH = _aimed(lambda view, events: "head")
_MIDDLE = _aimed(lambda view, events: "body")
_LOW = _aimed(lambda view, events: "legs")

CHARACTERS = {
    "jabber": Character(
        gettext_noop("Throws only light shots, and guards high."), _light, _basic(_HIGH), random_bot
    ),
    "digger": Character(
        gettext_noop("Digs to the body, and guards only there."), _MIDDLE, _basic(_MIDDLE), random_bot
    ),
    "chopper": Character(gettext_noop("Chops at the legs, and guards low."), _LOW, _LOW),
    "headhunter": Character(gettext_noop("Aims high and guards high."), _HIGH, _HIGH),
    "brawler": Character(gettext_noop("Throws the hardest shot that it can, and tires."), _hardest),
    "copycat": Character(
        gettext_noop("Attacks and guards where you last attacked."),
        _aimed(_their_last_target),
        _aimed(_their_last_target),
    ),
    "climber": Character(
        gettext_noop("Works legs, body, head, and guards the same."), _aimed(_rung), _aimed(_rung)
    ),
    "sniper": Character(
        gettext_noop("Pokes and counters until you are open."), _only_into_openings, _counters
    ),
    "flincher": Character(
        gettext_noop("Guards where you last attacked."), _any, _aimed(_their_last_target), expert
    ),
    "switcher": Character(
        gettext_noop("Never attacks the same height twice running."), _somewhere_new, _any, expert
    ),
    "closer": Character(
        gettext_noop("Ends each round to the body, then the head."), _aimed(_body_then_head), _any, expert
    ),
    "champion": Character(gettext_noop("Opens every round to the body."), _aimed(_body_first), _any, master),
}
