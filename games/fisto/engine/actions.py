"""Checks an action against the options on offer.

A refusal is worded from those options and from what the player can see, so it gives nothing away.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any

from games.fisto.engine.decisions import CheckedMove
from games.fisto.engine.options import Option
from games.interface import IllegalAction
from games.text import listed

ACTION_FIELDS = ("card", "pile", "chi", "mode", "target", "second", "position")
"""These fields each take one of an option's values. A player settles them in this order."""

_TYPES = {
    **dict.fromkeys(("do", "card", "pile", "chi", "mode", "second"), (str, "text")),
    **dict.fromkeys(("target", "position"), (int, "a whole number")),
    **dict.fromkeys(("end", "auto_pass"), (bool, "true or false")),
    "to": (list, "a list of seats"),
}
_NO_VALUE = (None,)


def read_action(
    action: object, options: Sequence[Option], why_not: Callable[[str], str | None]
) -> CheckedMove:
    """Return the action as a checked move, or raise IllegalAction with the reason.

    `why_not` is asked for the reason when the action names a card that no option mentions.
    """
    given = _well_formed(action)
    try:
        _check_receivers(given.get("to"), _match(given, options))
    except IllegalAction:
        card = given.get("card")
        is_stuck = card is not None and not any(card in option.get("card", ()) for option in options)
        if is_stuck and (reason := why_not(given["card"])):
            raise IllegalAction(reason) from None
        raise
    return CheckedMove(**given)


def _match(given: dict[str, Any], options: Sequence[Option]) -> Option:
    verb, fitting = given.get("do"), []
    for option in options:
        if option["do"] == verb:
            fitting.append(option)
    if not fitting:
        raise IllegalAction(f"Just now, “do” must be {_any_of([option['do'] for option in options])}.")
    if len(given) == len(fitting[0]) == 1:
        return fitting[0]
    for name in ACTION_FIELDS:
        value = given.get(name)
        if len(fitting) == 1 and value in fitting[0].get(name, _NO_VALUE):
            continue
        narrowed = [option for option in fitting if value in option.get(name, _NO_VALUE)]
        if not narrowed:
            allowed = [each for option in fitting for each in option.get(name, _NO_VALUE)]
            raise IllegalAction(f"For that move, “{name}” must be {_any_of(allowed)}.")
        fitting = narrowed
    return fitting[0]


def _well_formed(action: object) -> dict[str, Any]:
    if not isinstance(action, dict):
        raise IllegalAction('An action is an object, such as {"do": "draw"}.')
    given = {}
    for name, value in action.items():
        if name not in _TYPES:
            raise IllegalAction(f"An action has only the fields {listed(sorted(_TYPES))}.")
        if value is not None:
            kind, description = _TYPES[name]
            if type(value) is not kind:
                raise IllegalAction(f"“{name}” must be {description}.")
            given[name] = value
    return given


def _check_receivers(seats: list[Any] | None, option: Option) -> None:
    if "to" not in option:
        if seats is not None:
            raise IllegalAction("For that move, “to” must be left out.")
    elif not seats or len(seats) > option["most"]:
        raise IllegalAction(
            f"“to” names a seat for each card detached: at least 1, at most {option['most']}."
        )
    elif any(type(seat) is not int or seat not in option["to"] for seat in seats):
        raise IllegalAction(f"Each seat in “to” must be {_any_of(option['to'])}.")


def _any_of(values: Sequence[object]) -> str:
    return listed(
        ["left out" if value is None else json.dumps(value) for value in dict.fromkeys(values)], "or"
    )
