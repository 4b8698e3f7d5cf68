"""Checks an action against the options on offer.

A refusal is worded from those options and from what the player can see, so it gives nothing away.
"""

import json
from collections.abc import Sequence
from typing import Any

from games.fisto.engine.decisions import CheckedMove
from games.fisto.engine.options import Option
from games.interface import IllegalAction
from games.text import listed
from games.translation import gettext as _
from games.translation import gettext_noop

ACTION_FIELDS = ("card", "pile", "chi", "mode", "target", "second", "position")
"""These fields each take one of an option's values. A player settles them in this order."""

_TYPES = {
    **dict.fromkeys(
        ("do", "card", "pile", "chi", "mode", "second"), (str, gettext_noop("“%(field)s” must be text."))
    ),
    **dict.fromkeys(("target", "position"), (int, gettext_noop("“%(field)s” must be a whole number."))),
    **dict.fromkeys(("end", "auto_pass"), (bool, gettext_noop("“%(field)s” must be true or false."))),
    "to": (list, gettext_noop("“%(field)s” must be a list of seats.")),
}
_NO_VALUE = (None,)
_BARE_MOVES = {verb: CheckedMove(verb) for verb in ("draw", "end", "pass", "smash", "reverse", "three_snoop")}
"""The moves for options that have no fields. They are shared, so nothing may change one."""


def read_action(action: object, options: Sequence[Option]) -> CheckedMove:
    """Return the action as a checked move, or raise IllegalAction with the reason."""
    if isinstance(action, dict) and len(action) == 1 and action in options:
        return _BARE_MOVES[action["do"]]
    given = _well_formed(action)
    verb = given.get("do")
    for option in options:
        if option["do"] == verb:
            for name in ACTION_FIELDS:
                if (name in given or name in option) and given.get(name) not in option.get(name, _NO_VALUE):
                    break
            else:
                if "to" in option or "to" in given:
                    _check_receivers(given.get("to"), option)
                return CheckedMove(**given)
    raise _mismatch(given, options)


def stuck_card(action: object, options: Sequence[Option]) -> str | None:
    """Return the card that a well-formed action names, if no option mentions it."""
    card: str | None = _well_formed(action).get("card")
    return None if any(card in option.get("card", ()) for option in options) else card


def _mismatch(given: dict[str, Any], options: Sequence[Option]) -> IllegalAction:
    """Return the refusal of an action that fits no option, which names the first field at fault."""
    fitting = [option for option in options if option["do"] == given.get("do")]
    if not fitting:
        return IllegalAction(
            _("Just now, “do” must be %(allowed)s.")
            % {"allowed": _any_of([option["do"] for option in options])}
        )
    for name in ACTION_FIELDS:
        narrowed = [option for option in fitting if given.get(name) in option.get(name, _NO_VALUE)]
        if not narrowed:
            break
        fitting = narrowed
    allowed = [each for option in fitting for each in option.get(name, _NO_VALUE)]
    return IllegalAction(
        _("For that move, “%(name)s” must be %(allowed)s.") % {"name": name, "allowed": _any_of(allowed)}
    )


def _well_formed(action: object) -> dict[str, Any]:
    if not isinstance(action, dict):
        raise IllegalAction(_('An action is an object, such as {"do": "draw"}.'))
    given = {}
    for name, value in action.items():
        if name not in _TYPES:
            raise IllegalAction(
                _("An action has only the fields %(fields)s.") % {"fields": listed(sorted(_TYPES))}
            )
        if value is not None:
            kind, refusal = _TYPES[name]
            if type(value) is not kind:
                raise IllegalAction(_(refusal) % {"field": name})
            given[name] = value
    return given


def _check_receivers(seats: list[Any] | None, option: Option) -> None:
    if "to" not in option:
        if seats is not None:
            raise IllegalAction(_("For that move, “to” must be left out."))
    elif not seats or len(seats) > option["most"]:
        raise IllegalAction(
            _("“to” names a seat for each card detached: at least 1, at most %(most)s.")
            % {"most": option["most"]}
        )
    elif any(type(seat) is not int or seat not in option["to"] for seat in seats):
        raise IllegalAction(_("Each seat in “to” must be %(allowed)s.") % {"allowed": _any_of(option["to"])})


def _any_of(values: Sequence[object]) -> str:
    return listed(
        [_("left out") if value is None else json.dumps(value) for value in dict.fromkeys(values)], "or"
    )
